package dev.lanner.msmq;

import java.util.EnumSet;
import java.util.Set;

/**
 * Which properties a queue object reads. Asking a message for another one throws. Leaving out the body saves its
 * transfer; the rest cost nothing, so the default is all of them.
 *
 * <pre>{@code
 * queue.getMessageReadPropertyFilter().setBody(false);
 * queue.getAllMessages().forEach(message -> System.out.println(message.getLabel()));
 * }</pre>
 */
public final class MessagePropertyFilter {
    enum Property {
        ACKNOWLEDGMENT,
        ACKNOWLEDGE_TYPE,
        ADMINISTRATION_QUEUE,
        APP_SPECIFIC,
        ARRIVED_TIME,
        ATTACH_SENDER_ID,
        AUTHENTICATED,
        AUTHENTICATION_PROVIDER_NAME,
        AUTHENTICATION_PROVIDER_TYPE,
        BODY,
        CONNECTOR_TYPE,
        CORRELATION_ID,
        DESTINATION_QUEUE,
        DESTINATION_SYMMETRIC_KEY,
        DIGITAL_SIGNATURE,
        ENCRYPTION_ALGORITHM,
        EXTENSION,
        HASH_ALGORITHM,
        ID,
        IS_FIRST_IN_TRANSACTION,
        IS_LAST_IN_TRANSACTION,
        LABEL,
        LOOKUP_ID,
        MESSAGE_TYPE,
        PRIORITY,
        RECOVERABLE,
        RESPONSE_QUEUE,
        SENDER_CERTIFICATE,
        SENDER_ID,
        SENDER_VERSION,
        SENT_TIME,
        SOURCE_MACHINE,
        TIME_TO_BE_RECEIVED,
        TIME_TO_REACH_QUEUE,
        TRANSACTION_ID,
        TRANSACTION_STATUS_QUEUE,
        USE_AUTHENTICATION,
        USE_DEAD_LETTER_QUEUE,
        USE_ENCRYPTION,
        USE_JOURNAL_QUEUE,
        USE_TRACING
    }

    /** Replaced, never changed, because messages keep the one that they were read with. */
    private volatile Set<Property> omitted = Set.of();

    public synchronized void setAll() {
        omitted = Set.of();
    }

    /** The same as {@link #setAll}. */
    public void setDefaults() {
        setAll();
    }

    public synchronized void clearAll() {
        omitted = EnumSet.allOf(Property.class);
    }

    public void setAcknowledgment(boolean wanted) {
        set(Property.ACKNOWLEDGMENT, wanted);
    }

    public void setAcknowledgeType(boolean wanted) {
        set(Property.ACKNOWLEDGE_TYPE, wanted);
    }

    public void setAdministrationQueue(boolean wanted) {
        set(Property.ADMINISTRATION_QUEUE, wanted);
    }

    public void setAppSpecific(boolean wanted) {
        set(Property.APP_SPECIFIC, wanted);
    }

    public void setArrivedTime(boolean wanted) {
        set(Property.ARRIVED_TIME, wanted);
    }

    public void setAttachSenderId(boolean wanted) {
        set(Property.ATTACH_SENDER_ID, wanted);
    }

    public void setAuthenticated(boolean wanted) {
        set(Property.AUTHENTICATED, wanted);
    }

    public void setAuthenticationProviderName(boolean wanted) {
        set(Property.AUTHENTICATION_PROVIDER_NAME, wanted);
    }

    public void setAuthenticationProviderType(boolean wanted) {
        set(Property.AUTHENTICATION_PROVIDER_TYPE, wanted);
    }

    public void setBody(boolean wanted) {
        set(Property.BODY, wanted);
    }

    public void setConnectorType(boolean wanted) {
        set(Property.CONNECTOR_TYPE, wanted);
    }

    public void setCorrelationId(boolean wanted) {
        set(Property.CORRELATION_ID, wanted);
    }

    public void setDestinationQueue(boolean wanted) {
        set(Property.DESTINATION_QUEUE, wanted);
    }

    public void setDestinationSymmetricKey(boolean wanted) {
        set(Property.DESTINATION_SYMMETRIC_KEY, wanted);
    }

    public void setDigitalSignature(boolean wanted) {
        set(Property.DIGITAL_SIGNATURE, wanted);
    }

    public void setEncryptionAlgorithm(boolean wanted) {
        set(Property.ENCRYPTION_ALGORITHM, wanted);
    }

    public void setExtension(boolean wanted) {
        set(Property.EXTENSION, wanted);
    }

    public void setHashAlgorithm(boolean wanted) {
        set(Property.HASH_ALGORITHM, wanted);
    }

    public void setId(boolean wanted) {
        set(Property.ID, wanted);
    }

    public void setIsFirstInTransaction(boolean wanted) {
        set(Property.IS_FIRST_IN_TRANSACTION, wanted);
    }

    public void setIsLastInTransaction(boolean wanted) {
        set(Property.IS_LAST_IN_TRANSACTION, wanted);
    }

    public void setLabel(boolean wanted) {
        set(Property.LABEL, wanted);
    }

    public void setLookupId(boolean wanted) {
        set(Property.LOOKUP_ID, wanted);
    }

    public void setMessageType(boolean wanted) {
        set(Property.MESSAGE_TYPE, wanted);
    }

    public void setPriority(boolean wanted) {
        set(Property.PRIORITY, wanted);
    }

    public void setRecoverable(boolean wanted) {
        set(Property.RECOVERABLE, wanted);
    }

    public void setResponseQueue(boolean wanted) {
        set(Property.RESPONSE_QUEUE, wanted);
    }

    public void setSenderCertificate(boolean wanted) {
        set(Property.SENDER_CERTIFICATE, wanted);
    }

    public void setSenderId(boolean wanted) {
        set(Property.SENDER_ID, wanted);
    }

    public void setSenderVersion(boolean wanted) {
        set(Property.SENDER_VERSION, wanted);
    }

    public void setSentTime(boolean wanted) {
        set(Property.SENT_TIME, wanted);
    }

    public void setSourceMachine(boolean wanted) {
        set(Property.SOURCE_MACHINE, wanted);
    }

    public void setTimeToBeReceived(boolean wanted) {
        set(Property.TIME_TO_BE_RECEIVED, wanted);
    }

    public void setTimeToReachQueue(boolean wanted) {
        set(Property.TIME_TO_REACH_QUEUE, wanted);
    }

    public void setTransactionId(boolean wanted) {
        set(Property.TRANSACTION_ID, wanted);
    }

    public void setTransactionStatusQueue(boolean wanted) {
        set(Property.TRANSACTION_STATUS_QUEUE, wanted);
    }

    public void setUseAuthentication(boolean wanted) {
        set(Property.USE_AUTHENTICATION, wanted);
    }

    public void setUseDeadLetterQueue(boolean wanted) {
        set(Property.USE_DEAD_LETTER_QUEUE, wanted);
    }

    public void setUseEncryption(boolean wanted) {
        set(Property.USE_ENCRYPTION, wanted);
    }

    public void setUseJournalQueue(boolean wanted) {
        set(Property.USE_JOURNAL_QUEUE, wanted);
    }

    public void setUseTracing(boolean wanted) {
        set(Property.USE_TRACING, wanted);
    }

    Set<Property> omitted() {
        return omitted;
    }

    private synchronized void set(Property property, boolean wanted) {
        Set<Property> changed = EnumSet.noneOf(Property.class);
        changed.addAll(omitted);
        if (wanted) {
            changed.remove(property);
        } else {
            changed.add(property);
        }
        omitted = changed;
    }
}
