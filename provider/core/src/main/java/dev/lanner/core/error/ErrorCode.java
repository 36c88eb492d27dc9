package dev.lanner.core.error;

/** Why a call failed. The names are stable: they travel on the wire, and users see them as error codes. */
public enum ErrorCode {
    /** Bytes that are not a frame, a message or a record. */
    MALFORMED,
    UNSUPPORTED_VERSION,
    INVALID_URL,
    INVALID_QUEUE_NAME,
    INVALID_FORMAT_NAME,
    /** The name is well formed, but cannot be used in this way. */
    UNSUPPORTED_NAME,
    MACHINE_NOT_FOUND,
    /** The other end of a link between queue managers is not who it should be, or has been restored or copied. */
    PEER_REFUSED,
    /** A server does not fit the cluster that it was started for. */
    MEMBER_REFUSED,
    /** Several public queues have the label. */
    AMBIGUOUS_LABEL,
    INVALID_SELECTOR,
    INVALID_ARGUMENT,
    /** A property of a message or a queue is out of range. */
    INVALID_PROPERTY,
    /** One property needs another. */
    MISSING_PROPERTY,
    /** A signature, a key or a provider name came without a connector type. */
    MISSING_CONNECTOR_TYPE,
    /** The property cannot be changed on this queue. */
    FIXED_PROPERTY,
    LABEL_TOO_LONG,
    /** The queue's kind does not allow this use of a transaction, or the lack of one. */
    TRANSACTION_USAGE,
    /** Someone has the queue open in a way that excludes this one. */
    SHARING_VIOLATION,
    /** The call is not allowed on this queue, or not in this state. */
    NOT_ALLOWED,
    /** The user or the password is wrong, or the link is not one on which anybody may log in. */
    LOGIN_REFUSED,
    /** The user lacks a right, or the link lacks what the queue requires of senders. */
    ACCESS_DENIED,
    ACCOUNT_NOT_FOUND,
    ACCOUNT_EXISTS,
    QUEUE_NOT_FOUND,
    QUEUE_EXISTS,
    /** The queue was deleted under a consumer. */
    QUEUE_DELETED,
    /** A temporary queue still has consumers. */
    QUEUE_IN_USE,
    CLIENT_ID_IN_USE,
    SUBSCRIPTION_NOT_FOUND,
    /** The subscription has a consumer or an unsettled message, or is of another kind. */
    SUBSCRIPTION_IN_USE,
    MESSAGE_NOT_FOUND,
    MESSAGE_TOO_LARGE,
    TRANSACTION_TOO_LARGE,
    /** Too many sessions, consumers or unanswered calls on one connection. */
    LIMIT_EXCEEDED,
    QUOTA_EXCEEDED,
    DISK_FULL,
    /** None of the transaction's work took effect. */
    ROLLED_BACK,
    /** A memo shows that an earlier commit has done this work, so this one was rolled back. */
    ALREADY_DONE,
    /** No XA branch has this id. */
    BRANCH_NOT_FOUND,
    BRANCH_EXISTS,
    /** The step is not allowed in the branch's state, and changed nothing. */
    BRANCH_OUT_OF_ORDER,
    /** The branch was rolled back because it took too long. */
    BRANCH_TIMED_OUT,
    /** An operator has committed the branch. */
    BRANCH_FORCED_COMMIT,
    BRANCH_FORCED_ROLLBACK,
    /** The queue manager could not be reached in time, and the call took no effect. */
    UNAVAILABLE,
    /** The call may or may not have taken effect. */
    OUTCOME_UNKNOWN,
    /** The connection, session or consumer was closed. */
    CLOSED,
    /** The thread was interrupted while it waited for a message. */
    INTERRUPTED,
    PORT_IN_USE,
    /** A handshake, a certificate or a key failed, or only one side uses TLS. */
    TLS_FAILED,
    STORE_LOCKED,
    STORE_DAMAGED,
    /** The store could not be read or written. */
    STORE_FAILED
}
