package dev.lanner.conformance.msmq.rules;

import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_FORMAT_NAME;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_OPERATION;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_PROPERTY_VALUE;
import static dev.lanner.msmq.MessageQueueErrorCode.MISSING_CONNECTOR_TYPE;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerProperties;
import dev.lanner.msmq.AcknowledgeTypes;
import dev.lanner.msmq.CryptographicProviderType;
import dev.lanner.msmq.EncryptionAlgorithm;
import dev.lanner.msmq.HashAlgorithm;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ConnectorPropertiesTest extends RulesFixture {
    private static final UUID CONNECTOR = UUID.fromString("caf195ea-615c-4264-ae08-11a4e60194c0");

    @Test
    void theyAreCarriedAndNotActedOn() {
        orders.send(signed());

        Message read = orders.receive(ZERO);
        assertThat(read.getConnectorType()).isEqualTo(CONNECTOR);
        assertThat(read.getSenderCertificate()).containsExactly(1);
        assertThat(read.getDigitalSignature()).containsExactly(2);
        assertThat(read.getDestinationSymmetricKey()).containsExactly(3);
        assertThat(read.getHashAlgorithm()).isEqualTo(HashAlgorithm.SHA256);
        assertThat(read.getEncryptionAlgorithm()).isEqualTo(EncryptionAlgorithm.AES256);
        assertThat(read.getAuthenticationProviderName()).isEqualTo("Mine");
        assertThat(read.getAuthenticationProviderType()).isEqualTo(CryptographicProviderType.DSS);
        assertThat(read.getTransactionStatusQueue().getId()).isEqualTo(ledger.getId());
        assertThat(read.getSenderVersion()).isEqualTo(0x10);
        assertThat(read.getBody()).isEqualTo("a");
        assertThat(read.getProperties()).isEmpty();
        assertThat(read.isAuthenticated()).isFalse();
        assertThat(ledger.getMessageCount()).isZero();
    }

    @Test
    void jmsReadsThem() throws JMSException {
        orders.send(signed());

        JMSContext context = closeLater(factory.createContext());
        var read = context.createConsumer(context.createQueue("orders")).receiveNoWait();
        assertThat(read.getObjectProperty(LannerProperties.CONNECTOR_TYPE)).isEqualTo(CONNECTOR.toString());
        assertThat(read.getObjectProperty(LannerProperties.SENDER_CERTIFICATE)).isEqualTo("AQ==");
        assertThat(read.getObjectProperty(LannerProperties.DIGITAL_SIGNATURE)).isEqualTo("Ag==");
        assertThat(read.getObjectProperty(LannerProperties.DESTINATION_SYMMETRIC_KEY))
                .isEqualTo("Aw==");
        assertThat(read.getObjectProperty(LannerProperties.HASH_ALGORITHM)).isEqualTo(0x800C);
        assertThat(read.getObjectProperty(LannerProperties.ENCRYPTION_ALGORITHM))
                .isEqualTo(0x6610);
        assertThat(read.getObjectProperty(LannerProperties.AUTHENTICATION_PROVIDER_NAME))
                .isEqualTo("Mine");
        assertThat(read.getObjectProperty(LannerProperties.AUTHENTICATION_PROVIDER_TYPE))
                .isEqualTo(3);
        assertThat(read.getObjectProperty(LannerProperties.TRANSACTION_STATUS_QUEUE))
                .isEqualTo("ledger");
    }

    @Test
    void aPlainMessageAndAReceiptHaveNone() {
        MessageQueue told = queues.create("told");
        Message sent = signed();
        sent.setAdministrationQueue(told);
        sent.setAcknowledgeType(AcknowledgeTypes.POSITIVE_ARRIVAL);
        orders.send(sent);

        assertThat(List.of(new Message(), told.receive(PATIENCE))).allSatisfy(message -> {
            assertThat(message.getConnectorType()).isEqualTo(new UUID(0, 0));
            assertThat(message.getSenderCertificate()).isEmpty();
            assertThat(message.getDigitalSignature()).isEmpty();
            assertThat(message.getDestinationSymmetricKey()).isEmpty();
            assertThat(message.getHashAlgorithm()).isEqualTo(HashAlgorithm.NONE);
            assertThat(message.getEncryptionAlgorithm()).isEqualTo(EncryptionAlgorithm.NONE);
            assertThat(message.getAuthenticationProviderName()).isEmpty();
            assertThat(message.getAuthenticationProviderType()).isEqualTo(CryptographicProviderType.NONE);
            assertThat(message.getTransactionStatusQueue()).isNull();
            assertThat(message.isUseTracing()).isFalse();
        });
    }

    @Test
    void aSignatureAKeyOrAProviderNameNeedsAConnectorType() {
        List<Consumer<Message>> settings = List.of(
                message -> message.setDigitalSignature(new byte[1]),
                message -> message.setDestinationSymmetricKey(new byte[1]),
                message -> message.setAuthenticationProviderName("Mine"));
        for (Consumer<Message> setting : settings) {
            Message message = new Message();
            setting.accept(message);
            assertFails(() -> orders.send(message), MISSING_CONNECTOR_TYPE, LannerProperties.CONNECTOR_TYPE);
        }
        assertThat(orders.getMessageCount()).isZero();
    }

    @Test
    void aMalformedValueFailsTheSend() {
        for (String name : List.of(
                LannerProperties.CONNECTOR_TYPE,
                LannerProperties.SENDER_CERTIFICATE,
                LannerProperties.DIGITAL_SIGNATURE,
                LannerProperties.DESTINATION_SYMMETRIC_KEY,
                LannerProperties.HASH_ALGORITHM,
                LannerProperties.ENCRYPTION_ALGORITHM,
                LannerProperties.AUTHENTICATION_PROVIDER_TYPE)) {
            assertFails(() -> sendWith(name, "1-2-3-4-5"), ILLEGAL_PROPERTY_VALUE, name);
        }
        assertFails(() -> sendWith(LannerProperties.TRANSACTION_STATUS_QUEUE, ""), ILLEGAL_FORMAT_NAME);
    }

    @Test
    void anAlgorithmWithoutANameStaysReadableAsANumber() {
        sendWith(LannerProperties.HASH_ALGORITHM, 7);

        Message read = orders.receive(ZERO);
        assertFails(read::getHashAlgorithm, ILLEGAL_PROPERTY_VALUE, "getProperty");
        assertThat(read.getProperty(LannerProperties.HASH_ALGORITHM)).isEqualTo(7);
    }

    @Test
    void theReadFilterCoversThem() {
        orders.send(signed());
        orders.getMessageReadPropertyFilter().clearAll();
        orders.getMessageReadPropertyFilter().setDigitalSignature(true);

        Message read = orders.receive(ZERO);
        assertThat(read.getDigitalSignature()).containsExactly(2);
        assertFails(read::getSenderCertificate, ILLEGAL_OPERATION, "SENDER_CERTIFICATE");
    }

    private void sendWith(String name, Object value) {
        Message message = signed();
        message.setProperty(name, value);
        orders.send(message);
    }

    private Message signed() {
        Message message = new Message("a");
        message.setConnectorType(CONNECTOR);
        message.setSenderCertificate(new byte[] {1});
        message.setDigitalSignature(new byte[] {2});
        message.setDestinationSymmetricKey(new byte[] {3});
        message.setHashAlgorithm(HashAlgorithm.SHA256);
        message.setEncryptionAlgorithm(EncryptionAlgorithm.AES256);
        message.setAuthenticationProviderName("Mine");
        message.setAuthenticationProviderType(CryptographicProviderType.DSS);
        message.setTransactionStatusQueue(ledger);
        return message;
    }
}
