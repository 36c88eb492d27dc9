package dev.lanner.server.trigger;

import dev.lanner.client.protocol.AcknowledgeMode;

/** What becomes of a message that a trigger fires for. */
enum Processing {
    /** It stays. */
    PEEKING(AcknowledgeMode.AUTOMATIC),
    /** It goes once all its actions have succeeded. */
    RETRIEVAL(AcknowledgeMode.MANUAL),
    /** It goes in one transaction with what its handlers send. */
    TRANSACTIONAL_RETRIEVAL(AcknowledgeMode.BATCH);

    final AcknowledgeMode mode;

    Processing(AcknowledgeMode mode) {
        this.mode = mode;
    }

    boolean retrieves() {
        return this != PEEKING;
    }
}
