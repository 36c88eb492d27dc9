package dev.lanner.conformance.msmq;

import static dev.lanner.msmq.MessageQueueAccessRights.DELETE_MESSAGE;
import static dev.lanner.msmq.MessageQueueAccessRights.DELETE_QUEUE;
import static dev.lanner.msmq.MessageQueueAccessRights.FULL_CONTROL;
import static dev.lanner.msmq.MessageQueueAccessRights.GENERIC_READ;
import static dev.lanner.msmq.MessageQueueAccessRights.GENERIC_WRITE;
import static dev.lanner.msmq.MessageQueueAccessRights.GET_QUEUE_PROPERTIES;
import static dev.lanner.msmq.MessageQueueAccessRights.PEEK_MESSAGE;
import static dev.lanner.msmq.MessageQueueAccessRights.RECEIVE_MESSAGE;
import static dev.lanner.msmq.MessageQueueAccessRights.WRITE_MESSAGE;
import static dev.lanner.msmq.MessageQueueErrorCode.ACCESS_DENIED;
import static dev.lanner.msmq.MessageQueueErrorCode.COMPUTER_DOES_NOT_SUPPORT_ENCRYPTION;
import static dev.lanner.msmq.MessageQueueErrorCode.ILLEGAL_USER;
import static dev.lanner.msmq.MessageQueueErrorCode.INVALID_PARAMETER;
import static dev.lanner.msmq.MessageQueueErrorCode.MACHINE_NOT_FOUND;
import static dev.lanner.msmq.MessageQueueErrorCode.MESSAGE_NOT_AUTHENTICATED;
import static dev.lanner.msmq.MessageQueueErrorCode.UNSUPPORTED_OPERATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.msmq.AccessControlEntryType;
import dev.lanner.msmq.EncryptionRequired;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueAccessControlEntry;
import dev.lanner.msmq.MessageQueues;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiSecurityTest extends ApiFixture {
    private static final String PASSWORD = "password";

    private SecurityAdmin security;

    @Test
    void aMessageSaysWhoSentItAndHow() {
        orders.send("before");
        MessageQueue own = turnLoginsOn().open("orders");
        own.setPermissions("ann", WRITE_MESSAGE);
        as("ann").open("orders").send("after");

        assertThat(own.getAllMessages())
                .extracting(
                        Message::getSenderId, Message::isAuthenticated, Message::isEncrypted, Message::isAttachSenderId)
                .containsExactly(tuple("", false, isEncrypted(), true), tuple("ann", true, isEncrypted(), true));
        assertFails(() -> new Message().setAttachSenderId(false), UNSUPPORTED_OPERATION, "stamps");
    }

    @Test
    void aSendThatAsksForWhatItsLinkLacksSendsNothing() {
        var signed = new Message("signed");
        signed.setUseAuthentication(true);
        assertFails(() -> orders.send(signed), MESSAGE_NOT_AUTHENTICATED, "nothing was sent");

        MessageQueue own = turnLoginsOn().open("orders");
        own.send(signed);
        own.getDefaultPropertiesToSend().setUseEncryption(true);
        if (isEncrypted()) {
            own.send("sealed");
            assertThat(texts(own)).containsExactly("signed", "sealed");
        } else {
            assertFails(() -> own.send("sealed", "label"), COMPUTER_DOES_NOT_SUPPORT_ENCRYPTION, "lanners://");
            assertThat(texts(own)).containsExactly("signed");
        }
    }

    @Test
    void aQueueCanRequireALoginAndEncryption() {
        orders.setAuthenticate(true);
        assertFails(() -> orders.send("x"), ACCESS_DENIED, "logged in");

        MessageQueue own = turnLoginsOn().open("orders");
        own.setEncryptionRequired(EncryptionRequired.BODY);
        assertThat(own.isAuthenticate()).isTrue();
        assertThat(own.getEncryptionRequired()).isEqualTo(EncryptionRequired.BODY);
        if (!isEncrypted()) {
            assertFails(() -> own.send("x"), ACCESS_DENIED, "TLS");
        }
        own.setEncryptionRequired(EncryptionRequired.NONE);
        own.send("in");
        assertThat(texts(own)).containsExactly("in");
    }

    @Test
    void entriesAllowSetDenyAndRevoke() {
        MessageQueue own = turnLoginsOn().open("orders");
        own.setPermissions("Everyone", GENERIC_WRITE);
        own.setPermissions("ann", GENERIC_READ);
        own.setPermissions("ann", DELETE_QUEUE, AccessControlEntryType.DENY);
        assertThat(entries())
                .containsExactly("orders everyone [send] []", "orders ann [peek, receive, journal] [delete]");
        own.setPermissions(List.of(
                new MessageQueueAccessControlEntry("ann", FULL_CONTROL, AccessControlEntryType.SET),
                new MessageQueueAccessControlEntry("everyone", PEEK_MESSAGE, AccessControlEntryType.REVOKE)));
        assertThat(entries())
                .containsExactly("orders ann [send, peek, receive, journal, properties, permissions, delete] []");
        own.resetPermissions();

        assertFails(() -> own.setPermissions("nobody", FULL_CONTROL), ILLEGAL_USER);
        assertFails(() -> own.setPermissions("ann", DELETE_MESSAGE), UNSUPPORTED_OPERATION, "PEEK_MESSAGE");
        assertFails(() -> own.setPermissions("ann", GET_QUEUE_PROPERTIES), UNSUPPORTED_OPERATION);
        assertFails(
                () -> own.getSubqueue("a").setPermissions("ann", PEEK_MESSAGE),
                INVALID_PARAMETER,
                "no rights of its own");
        assertThat(entries()).isEmpty();
    }

    @Test
    void aStarInAPathIsNoPattern() {
        turnLoginsOn().create("ord*").setPermissions("ann", FULL_CONTROL);
        MessageQueues ann = as("ann");
        assertThat(ann.exists("ord*")).isTrue();
        assertThat(ann.exists("orders")).isFalse();
    }

    @Test
    void aQueueObjectFollowsItsRightsAndItsFactorysPassword() {
        MessageQueue own = turnLoginsOn().open("orders");
        LannerConnectionFactory annsFactory = factoryOf("ann");
        MessageQueues ann = closeLater(new MessageQueues(annsFactory));
        MessageQueue queue = ann.open("orders");
        own.setPermissions("ann", RECEIVE_MESSAGE);
        var blocked = waiting(() -> queue.receive(PATIENCE));
        own.resetPermissions();
        assertFails(blocked, ACCESS_DENIED);
        own.setPermissions("ann", RECEIVE_MESSAGE);
        fill(own, "a", "b");
        assertThat(text(queue.receive(PATIENCE))).isEqualTo("a");
        queue.close();

        security.setPassword("ann", PasswordHash.of("a new password", 1));
        assertFails(() -> ann.exists("orders"), ACCESS_DENIED, "login");
        annsFactory.setPassword("a new password");
        assertThat(text(queue.receive(PATIENCE))).isEqualTo("b");
    }

    @Test
    void anyUserMayAskAboutTheMachine() {
        turnLoginsOn();
        MessageQueues ann = as("ann");
        assertThat(ann.getMachineId("localhost")).isEqualTo(ann.getMachineId("."));
        assertFails(() -> ann.getPrivateQueuesByMachine("elsewhere"), MACHINE_NOT_FOUND);
    }

    private boolean isEncrypted() {
        return transport.equals("memory");
    }

    /** Returns the administrator's queues. */
    private MessageQueues turnLoginsOn() {
        queues.close();
        Connector connector = closeLater(new Connector(LannerUrl.parse(url)));
        try (Client first = connector.connect()) {
            Stream.of("root", "ann")
                    .forEach(user -> first.security().addUser(user, PasswordHash.of(PASSWORD, 1), false));
        }
        security = closeLater(connector.connect(new Login("root", PASSWORD))).security();
        return as("root");
    }

    private MessageQueues as(String user) {
        return closeLater(new MessageQueues(factoryOf(user)));
    }

    private LannerConnectionFactory factoryOf(String user) {
        var own = closeLater(new LannerConnectionFactory(url));
        own.setUserName(user);
        own.setPassword(PASSWORD);
        return own;
    }

    private Stream<String> entries() {
        return security.grants("").stream()
                .map(grant ->
                        "%s %s %s %s".formatted(grant.target(), grant.account(), grant.allowed(), grant.denied()));
    }
}
