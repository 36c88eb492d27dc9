package dev.lanner.core.message;

import java.util.Set;

/** The properties that mean something to Lanner. */
public final class PropertyNames {
    public static final String GROUP_ID = "JMSXGroupID";
    public static final String LABEL = "JMS_Lanner_Label";
    public static final String APP_SPECIFIC = "JMS_Lanner_AppSpecific";
    public static final String EXTENSION = "JMS_Lanner_Extension";
    public static final String BODY_TYPE = "JMS_Lanner_BodyType";
    public static final String ACKNOWLEDGE = "JMS_Lanner_Acknowledge";
    public static final String ADMIN_QUEUE = "JMS_Lanner_AdminQueue";
    public static final String DEAD_LETTER = "JMS_Lanner_DeadLetter";
    public static final String DEAD_LETTER_QUEUE = "JMS_Lanner_DeadLetterQueue";
    public static final String TRACE = "JMS_Lanner_Trace";
    public static final String JOURNAL = "JMS_Lanner_Journal";
    public static final String TIME_TO_REACH_QUEUE = "JMS_Lanner_TimeToReachQueue";

    /** The queue manager adds it if a sender may not send to the destination that the message names. It then stays. */
    public static final String UNCHECKED_DESTINATION = "JMS_Lanner_UncheckedDestination";

    public static final String CONNECTOR_TYPE = "JMS_Lanner_ConnectorType";
    public static final String SENDER_CERTIFICATE = "JMS_Lanner_SenderCertificate";
    public static final String DIGITAL_SIGNATURE = "JMS_Lanner_DigitalSignature";
    public static final String HASH_ALGORITHM = "JMS_Lanner_HashAlgorithm";
    public static final String AUTHENTICATION_PROVIDER_NAME = "JMS_Lanner_AuthenticationProviderName";
    public static final String AUTHENTICATION_PROVIDER_TYPE = "JMS_Lanner_AuthenticationProviderType";
    public static final String ENCRYPTION_ALGORITHM = "JMS_Lanner_EncryptionAlgorithm";
    public static final String DESTINATION_SYMMETRIC_KEY = "JMS_Lanner_DestinationSymmetricKey";
    public static final String TRANSACTION_STATUS_QUEUE = "JMS_Lanner_TransactionStatusQueue";

    public static final String DELIVERY_COUNT = "JMSXDeliveryCount";
    public static final String USER_ID = "JMSXUserID";
    public static final String ENCRYPTED = "JMS_Lanner_Encrypted";
    public static final String CLASS = "JMS_Lanner_Class";
    public static final String REASON = "JMS_Lanner_Reason";
    public static final String LOOKUP_ID = "JMS_Lanner_LookupId";
    public static final String ARRIVED_TIME = "JMS_Lanner_ArrivedTime";
    public static final String ABORT_COUNT = "JMS_Lanner_AbortCount";
    public static final String MOVE_COUNT = "JMS_Lanner_MoveCount";
    public static final String TRANSACTION_ID = "JMS_Lanner_TransactionId";
    public static final String FIRST_IN_TRANSACTION = "JMS_Lanner_FirstInTransaction";
    public static final String LAST_IN_TRANSACTION = "JMS_Lanner_LastInTransaction";

    /** What Lanner supplies with a delivery, and a sender therefore cannot set. */
    public static final Set<String> PROVIDER_SET = Set.of(
            DELIVERY_COUNT,
            USER_ID,
            ENCRYPTED,
            CLASS,
            REASON,
            LOOKUP_ID,
            ARRIVED_TIME,
            ABORT_COUNT,
            MOVE_COUNT,
            TRANSACTION_ID,
            FIRST_IN_TRANSACTION,
            LAST_IN_TRANSACTION);

    private PropertyNames() {}
}
