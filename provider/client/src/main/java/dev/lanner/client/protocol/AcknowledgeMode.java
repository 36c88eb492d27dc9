package dev.lanner.client.protocol;

/** How a session settles what it receives. */
public enum AcknowledgeMode {
    /** Each message, as the application finishes with it. */
    AUTOMATIC,
    /** In batches, so that a crash may repeat several. */
    LAZY,
    /** When the application commits. Sends take effect at once. */
    MANUAL,
    /** When the application commits, together with its sends. */
    TRANSACTED,
    /** The same, for tools: its sends suit every kind of queue, as they would outside a transaction. */
    BATCH;

    public boolean needsCommit() {
        return this == MANUAL || this == TRANSACTED || this == BATCH;
    }
}
