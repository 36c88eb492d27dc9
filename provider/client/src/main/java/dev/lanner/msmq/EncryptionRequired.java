package dev.lanner.msmq;

/** Whether a queue takes only messages that come over TLS, or from within the queue manager's process. */
public enum EncryptionRequired {
    /** The same as {@link #OPTIONAL}: no queue refuses a link for being encrypted. */
    NONE,
    OPTIONAL,
    BODY
}
