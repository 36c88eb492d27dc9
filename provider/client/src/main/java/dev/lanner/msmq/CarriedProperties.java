package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a connector application tells the receiver about its own signing and encryption. Lanner carries these properties
 * and never acts on them, so the receiver must check what it relies on.
 */
abstract class CarriedProperties extends SenderProperties {
    private static final UUID NO_CONNECTOR = new UUID(0, 0);

    /** All zeros if there is none. */
    public UUID getConnectorType() {
        return UUID.fromString(
                headers(Property.CONNECTOR_TYPE).text(PropertyNames.CONNECTOR_TYPE, NO_CONNECTOR.toString()));
    }

    /** Only carried. It tells the receiver whose conventions a signature, a key or a provider name follows. */
    public void setConnectorType(UUID type) {
        put(
                PropertyNames.CONNECTOR_TYPE,
                required(type, "connector type").equals(NO_CONNECTOR) ? null : type.toString());
    }

    /** What the sender attached. Lanner has not checked it, so it proves nothing by itself. */
    public byte[] getSenderCertificate() {
        return bytes(Property.SENDER_CERTIFICATE, PropertyNames.SENDER_CERTIFICATE);
    }

    /** Only carried. */
    public void setSenderCertificate(byte[] certificate) {
        putBytes(PropertyNames.SENDER_CERTIFICATE, required(certificate, "sender certificate"));
    }

    /** What the sender attached. Lanner has not verified it. */
    public byte[] getDigitalSignature() {
        return bytes(Property.DIGITAL_SIGNATURE, PropertyNames.DIGITAL_SIGNATURE);
    }

    /** Only carried. Needs a connector type. */
    public void setDigitalSignature(byte[] signature) {
        putBytes(PropertyNames.DIGITAL_SIGNATURE, required(signature, "digital signature"));
    }

    public HashAlgorithm getHashAlgorithm() {
        return constant(
                Property.HASH_ALGORITHM, PropertyNames.HASH_ALGORITHM, HashAlgorithm.values(), HashAlgorithm::value);
    }

    /** Only carried: Lanner signs nothing. */
    public void setHashAlgorithm(HashAlgorithm algorithm) {
        put(PropertyNames.HASH_ALGORITHM, required(algorithm, "hash algorithm").value());
    }

    public String getAuthenticationProviderName() {
        return headers(Property.AUTHENTICATION_PROVIDER_NAME).text(PropertyNames.AUTHENTICATION_PROVIDER_NAME, "");
    }

    /** Only carried. Needs a connector type. */
    public void setAuthenticationProviderName(String name) {
        put(
                PropertyNames.AUTHENTICATION_PROVIDER_NAME,
                required(name, "provider name").isEmpty() ? null : name);
    }

    public CryptographicProviderType getAuthenticationProviderType() {
        return constant(
                Property.AUTHENTICATION_PROVIDER_TYPE,
                PropertyNames.AUTHENTICATION_PROVIDER_TYPE,
                CryptographicProviderType.values(),
                CryptographicProviderType::value);
    }

    /** Only carried. */
    public void setAuthenticationProviderType(CryptographicProviderType type) {
        put(
                PropertyNames.AUTHENTICATION_PROVIDER_TYPE,
                required(type, "provider type").value());
    }

    public EncryptionAlgorithm getEncryptionAlgorithm() {
        return constant(
                Property.ENCRYPTION_ALGORITHM,
                PropertyNames.ENCRYPTION_ALGORITHM,
                EncryptionAlgorithm.values(),
                EncryptionAlgorithm::value);
    }

    /** Only carried: the body travels and is stored as it was given. */
    public void setEncryptionAlgorithm(EncryptionAlgorithm algorithm) {
        put(
                PropertyNames.ENCRYPTION_ALGORITHM,
                required(algorithm, "encryption algorithm").value());
    }

    public byte[] getDestinationSymmetricKey() {
        return bytes(Property.DESTINATION_SYMMETRIC_KEY, PropertyNames.DESTINATION_SYMMETRIC_KEY);
    }

    /** Only carried, so whoever reads the message reads this. Encrypt it for the receiver. Needs a connector type. */
    public void setDestinationSymmetricKey(byte[] key) {
        putBytes(PropertyNames.DESTINATION_SYMMETRIC_KEY, required(key, "symmetric key"));
    }

    /**
     * Whatever name the sender gave. Unlike the response queue, it is not checked against the sender's rights, and gains
     * no host when the message is forwarded. A reader that writes there lends the sender its own rights, so check it first.
     */
    public @Nullable MessageQueue getTransactionStatusQueue() {
        return queue(headers(Property.TRANSACTION_STATUS_QUEUE).properties.get(PropertyNames.TRANSACTION_STATUS_QUEUE));
    }

    /** Only carried: Lanner sends nothing there, and checks no right on it. For its receipts, set an administration queue. */
    public void setTransactionStatusQueue(@Nullable MessageQueue queue) {
        put(PropertyNames.TRANSACTION_STATUS_QUEUE, nameOf(queue));
    }

    /** A JMS sender may have given any number. */
    private <T> T constant(Property wanted, String name, T[] constants, ToIntFunction<T> valueOf) {
        int value = headers(wanted).number(name);
        return Arrays.stream(constants)
                .filter(each -> valueOf.applyAsInt(each) == value)
                .findFirst()
                .orElseThrow(() -> new MessageQueueException(
                        MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE,
                        "The property %s is %d, which has no name here. Read it with getProperty."
                                .formatted(name, value)));
    }
}
