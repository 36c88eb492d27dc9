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
    TRANSACTED;

    public boolean needsCommit() {
        return this == MANUAL || this == TRANSACTED;
    }
}
