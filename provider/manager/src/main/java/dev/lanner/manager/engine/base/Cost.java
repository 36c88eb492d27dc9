package dev.lanner.manager.engine.base;

/** The heap that each thing takes which is kept for a client, roughly, with compressed pointers. */
public enum Cost {
    CONNECTION(4_000),
    /** On top of its connection. */
    TLS(8_000),
    SESSION(1_300),
    /** What is left of a session while its client may come back. */
    SESSION_LOG(800),
    CONSUMER(1_500),
    SELECTOR_CHARACTER(24),
    QUEUE(2_400),
    /** With the cause that it keeps once it is rolled back. */
    BRANCH(1_400),
    /** One that is held or not yet committed, apart from its bytes. */
    MESSAGE(320);

    final int bytes;

    Cost(int bytes) {
        this.bytes = bytes;
    }
}
