package dev.lanner.jms;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Requests;

/** The names of Lanner's own message properties. Selectors can use all of them. */
public final class LannerProperties {
    /** A String of up to 249 characters that describes the message. */
    public static final String LABEL = PropertyNames.LABEL;

    /** An int for the application. */
    public static final String APP_SPECIFIC = PropertyNames.APP_SPECIFIC;

    /** MSMQ's extension bytes, as a Base64 String. */
    public static final String EXTENSION = PropertyNames.EXTENSION;

    /** An int: MSMQ's number for the format of the body. */
    public static final String BODY_TYPE = PropertyNames.BODY_TYPE;

    /** An int: the receipts that the sender wants, as a sum of flags such as {@link #POSITIVE_RECEIVE}. */
    public static final String ACKNOWLEDGE = PropertyNames.ACKNOWLEDGE;

    /** A String: the queue that gets the receipts. */
    public static final String ADMIN_QUEUE = PropertyNames.ADMIN_QUEUE;

    /** A boolean: whether the message becomes a dead letter if it expires, is rejected or is purged. */
    public static final String DEAD_LETTER = PropertyNames.DEAD_LETTER;

    /** A String: the queue for its dead letter, in place of the queue manager's own. */
    public static final String DEAD_LETTER_QUEUE = PropertyNames.DEAD_LETTER_QUEUE;

    /** A boolean: whether {@code system$;journal} gets a copy. */
    public static final String JOURNAL = PropertyNames.JOURNAL;

    /** A boolean: whether each queue manager on its way reports to {@code system$;trace} where it was sent. */
    public static final String TRACE = PropertyNames.TRACE;

    /** A long: the milliseconds within which a message for another queue manager must reach its queue. */
    public static final String TIME_TO_REACH_QUEUE = PropertyNames.TIME_TO_REACH_QUEUE;

    /** A String, only carried: a GUID that says whose conventions a signature, a key or a provider name follows. */
    public static final String CONNECTOR_TYPE = PropertyNames.CONNECTOR_TYPE;

    /** A Base64 String, only carried: a certificate. */
    public static final String SENDER_CERTIFICATE = PropertyNames.SENDER_CERTIFICATE;

    /** A Base64 String, only carried: a signature that the sender made. Needs {@link #CONNECTOR_TYPE}. */
    public static final String DIGITAL_SIGNATURE = PropertyNames.DIGITAL_SIGNATURE;

    /** An int, only carried: Windows' number for the signature's hash. */
    public static final String HASH_ALGORITHM = PropertyNames.HASH_ALGORITHM;

    /** A String, only carried: what made the signature. Needs {@link #CONNECTOR_TYPE}. */
    public static final String AUTHENTICATION_PROVIDER_NAME = PropertyNames.AUTHENTICATION_PROVIDER_NAME;

    /** An int, only carried: Windows' number for that provider's kind. */
    public static final String AUTHENTICATION_PROVIDER_TYPE = PropertyNames.AUTHENTICATION_PROVIDER_TYPE;

    /** An int, only carried: Windows' number for the cipher that the sender used. */
    public static final String ENCRYPTION_ALGORITHM = PropertyNames.ENCRYPTION_ALGORITHM;

    /** A Base64 String, only carried: that cipher's key, which any reader of the message sees. Needs {@link #CONNECTOR_TYPE}. */
    public static final String DESTINATION_SYMMETRIC_KEY = PropertyNames.DESTINATION_SYMMETRIC_KEY;

    /** A String, only carried: a queue for a connector application to report to. */
    public static final String TRANSACTION_STATUS_QUEUE = PropertyNames.TRANSACTION_STATUS_QUEUE;

    /** An int on a receipt, a dead letter or a poison message: MSMQ's class number. Lanner sets this one and those after it. */
    public static final String CLASS = PropertyNames.CLASS;

    /** A String that comes with {@link #CLASS}, such as {@code EXPIRED} or {@code RECEIVED}. */
    public static final String REASON = PropertyNames.REASON;

    /** A long: the message's place in its queue. */
    public static final String LOOKUP_ID = PropertyNames.LOOKUP_ID;

    /** A long: when it entered this queue, in milliseconds since 1970. */
    public static final String ARRIVED_TIME = PropertyNames.ARRIVED_TIME;

    /** An int: receives from this queue that were rolled back. */
    public static final String ABORT_COUNT = PropertyNames.ABORT_COUNT;

    /** An int: moves to and from subqueues. */
    public static final String MOVE_COUNT = PropertyNames.MOVE_COUNT;

    /** A long that the messages of one transaction share. */
    public static final String TRANSACTION_ID = PropertyNames.TRANSACTION_ID;

    /** A boolean: whether it is the first that its transaction sent to this queue. */
    public static final String FIRST_IN_TRANSACTION = PropertyNames.FIRST_IN_TRANSACTION;

    /** A boolean: whether it is the last. */
    public static final String LAST_IN_TRANSACTION = PropertyNames.LAST_IN_TRANSACTION;

    /** A String: the user whose login the queue manager verified at the send. */
    public static final String USER_ID = PropertyNames.USER_ID;

    /** A boolean: whether it was sent over TLS or within the queue manager's process. */
    public static final String ENCRYPTED = PropertyNames.ENCRYPTED;

    /** A receipt when the message reaches its queue. */
    public static final int POSITIVE_ARRIVAL = Requests.POSITIVE_ARRIVAL;

    /** A receipt when it is received. */
    public static final int POSITIVE_RECEIVE = Requests.POSITIVE_RECEIVE;

    /** A receipt if it cannot reach its queue. A local send throws instead. */
    public static final int NEGATIVE_ARRIVAL = Requests.NEGATIVE_ARRIVAL;

    /** A receipt, with the body, if it expires, is rejected or is purged. */
    public static final int NEGATIVE_RECEIVE = Requests.NEGATIVE_RECEIVE;

    private LannerProperties() {}
}
