package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Travel;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import java.util.List;
import org.junit.jupiter.api.Test;

class RightsTest {
    private final Rig rig = new Rig();
    private final Users users = new Users(rig);
    private final WireClient admin = users.admin.create("orders").create("secrets");
    private final WireClient ann = users.add("ann");

    @Test
    void aNewQueueIsOpenOnlyToItsCreatorAndAdministrators() {
        WireClient bob = users.add("bob");
        assertDenied(() -> ann.create("ann.in"));
        users.allow("ann", "ann.*", Right.CREATE);
        ann.create("ann.in").send("ann.in", Letter.of("mine"));
        assertDenied(() -> ann.create("other"));
        assertDenied(() -> bob.texts("ann.in"));
        assertThat(admin.texts("ann.in")).containsExactly("mine");
    }

    @Test
    void patternsCoverLaterQueuesAndADenialWins() {
        users.change(new SecurityChange.AddGroup("shops"));
        users.change(new SecurityChange.SetMember("shops", "ann", true));
        users.allow("shops", "Orders.*.in", Right.SEND);
        users.deny("ann", "*.us.*", Right.SEND);
        admin.create("orders.eu.in").create("orders.us.in").create("orders.in");
        rig.crashAndRestart();
        ann.reconnect();
        ann.send("orders.eu.in", Letter.of(1));
        assertDenied(() -> ann.send("orders.us.in", Letter.of(2)));
        assertDenied(() -> ann.send("orders.in", Letter.of(3)));
    }

    @Test
    void aPatternForQueuesDoesNotMatchAHost() {
        admin.call(
                new ManagerOperation.ChangePeers(new PeerChange.SetPeer(PeerSettings.at("orders-eu", ""), Login.NONE)));
        users.allow("ann", "orders*", Right.SEND);
        assertDenied(() -> ann.send("payments@orders-eu", Letter.of(1)));
        users.allow("ann", "payments@orders*", Right.SEND);
        ann.send("payments@orders-eu", Letter.of(2));
    }

    @Test
    void namesakesInheritNothing() {
        users.allow("ann", "orders", Right.SEND);
        users.allow("ann", "secrets", Right.SEND);
        admin.call(new QueueOperation.DeleteQueue("orders"));
        admin.create("orders");
        assertDenied(() -> ann.send("orders", Letter.of(1)));
        users.change(new SecurityChange.RemoveUser("ann"));
        assertThat(ann.dismissed.code()).isEqualTo(ErrorCode.LOGIN_REFUSED);
        WireClient second = users.add("ann");
        assertDenied(() -> second.send("secrets", Letter.of(1)));
        assertThat(((Response.Grants) admin.call(new ManagerOperation.ListGrants("", 0))).grants())
                .isEmpty();
    }

    @Test
    void aHiddenQueueLooksLikeAMissingOneAndIsNeverHintedAtOrListed() {
        users.allow("ann", "orders", Right.SEND);
        assertThat(refusalFor("secrets").replace("secrets", "secretz")).isEqualTo(refusalFor("secretz"));
        assertThat(refusalFor("ordres")).contains("Did you mean 'orders'");
        assertThat(refusalFor(admin.status("secrets").formatName())).doesNotContain("secrets");
        assertThat(((Response.Queues) ann.call(new QueueOperation.ListQueues(""))).queues())
                .extracting(QueueStatus::name)
                .containsExactly("orders");
    }

    @Test
    void subqueuesFollowTheirQueueButTheJournalAndDeadLettersHaveTheirOwnRights() {
        users.allow("ann", "*", Right.RECEIVE);
        assertThat(ann.texts("orders;poison")).isEmpty();
        assertDenied(() -> ann.texts("orders;journal"));
        assertDenied(() -> ann.texts("system$;deadletter"));
        users.allow("ann", Grant.MACHINE, Right.PEEK);
        assertThat(ann.texts("system$;deadletter")).isEmpty();
        assertDenied(() -> ann.texts("system$;journal"));
        assertDenied(() -> ann.call(new QueueOperation.PurgeQueue("system$;deadletter")));
    }

    @Test
    void aMessageCannotNameAQueueThatItsSenderMayNotWriteTo() {
        users.allow("ann", "orders", Right.SEND);
        users.allow("ann", "secrets", Right.RECEIVE);
        assertDenied(() -> ann.send(
                "orders", Letter.of(1).with(PropertyNames.ACKNOWLEDGE, 1).with(PropertyNames.ADMIN_QUEUE, "secrets")));
        assertDenied(() -> ann.send("orders", Letter.of(2).with(PropertyNames.DEAD_LETTER_QUEUE, "secrets")));
        assertDenied(() -> ann.send("orders", Letter.of(3).replyTo("secrets")));
        assertDenied(() -> ann.send("orders", Letter.of(4).replyTo("later")));
        String own = QueueName.temporary(ann.id, 1).toString();
        ann.create(own).send("orders", Letter.of(5).replyTo(own));
        assertThat(admin.texts("orders")).containsExactly("5");
    }

    @Test
    void anotherConnectionMayOnlySendToATemporaryQueue() {
        String queue = QueueName.temporary(ann.id, 1).toString();
        ann.create(queue);
        WireClient other = users.connect("ann");
        other.send(queue, Letter.of("reply"));
        assertDenied(() -> other.texts(queue));
        assertDenied(() -> other.call(new QueueOperation.PurgeQueue(queue)));
        assertThat(((Response.Queues) other.call(new QueueOperation.ListQueues(""))).queues())
                .isEmpty();
        assertThat(ann.texts(queue)).containsExactly("reply");
    }

    @Test
    void aRevokedConsumerGetsNoMoreButCommitsWhatItHas() {
        users.allow("ann", "orders", Right.RECEIVE);
        admin.send("orders", Letter.of(1));
        WireClient.Reader reader = ann.reader("orders");
        assertThat(reader.nextText()).isEqualTo("1");
        reader.readAhead(10);
        users.revoke("ann", "orders", Right.RECEIVE);
        assertThat(reader.cancelled).isEqualTo(ErrorCode.ACCESS_DENIED);
        reader.giveBack();
        admin.send("orders", Letter.of(2));
        reader.readAhead(10);
        assertThat(reader.buffer).isEmpty();
        ann.commit();
        assertThat(admin.status("orders").messages()).isEqualTo(1);
    }

    @Test
    void aRevokedRightStopsAnOpenTransactionAndAWaitingPeek() {
        users.allow("ann", "orders", Right.SEND, Right.PEEK);
        ann.post("orders", Letter.of("late"), true);
        long peek =
                ann.post(new MessageOperation.Browse("orders", "", 0, MessageOperation.Way.NEXT, 10_000, true), true);
        users.revoke("ann", "orders", Right.SEND, Right.PEEK);
        assertDenied(ann::commit);
        admin.send("orders", Letter.of("new"));
        assertDenied(() -> ann.await(peek));
        assertThat(admin.texts("orders")).containsExactly("new");
    }

    @Test
    void aReplayRemovesNothingWithoutTheRightToReceive() {
        users.allow("ann", "orders", Right.PEEK);
        admin.send("orders", Letter.of(1));
        ann.reconnect(ann.browse("orders", "").get(0).ref());
        assertThat(admin.texts("orders")).containsExactly("1");
    }

    @Test
    void aBranchIsItsUsersAndThatOfWhoeverMayRecover() {
        WireClient bob = users.add("bob");
        users.allow(Account.EVERYONE, "orders", Right.SEND);
        ann.take(1, BranchStep.START);
        ann.post("orders", Letter.of(1), true);
        assertDenied(() -> bob.take(1, BranchStep.JOIN));
        assertDenied(() -> bob.take(1, BranchStep.ROLLBACK));
        ann.take(1, BranchStep.END, BranchStep.PREPARE);
        rig.crashAndRestart();
        List.of(admin, ann, bob).forEach(WireClient::reconnect);
        assertThat(ann.branches()).hasSize(1);
        assertThat(bob.branches()).isEmpty();
        assertDenied(() -> bob.take(1, BranchStep.COMMIT));
        assertDenied(() -> ann.take(1, BranchStep.FORCE_ROLLBACK));
        users.allow("bob", Grant.MACHINE, Right.RECOVER);
        assertDenied(() -> bob.call(new BranchOperation.DescribeBranch(WireClient.branchId(1), 0)));
        bob.take(1, BranchStep.COMMIT);
        assertThat(admin.texts("orders")).containsExactly("1");
    }

    @Test
    void theSenderIsStampedForGoodWhateverTheMessageClaims() {
        users.allow("ann", "orders", Right.SEND);
        ann.send("orders", Letter.of(1).with(PropertyNames.USER_ID, "root"));
        rig.crashAndRestart();
        admin.reconnect();
        assertThat(admin.browse("orders", "JMSXUserID = 'root'")).isEmpty();
        QueuedMessage message = admin.browse("orders", "JMSXUserID = 'ann'").get(0);
        assertThat(message.arrival().sender()).isEqualTo(new Stamp("ann", false));
        assertThat(MessageView.of(message.head()).properties()).isEmpty();
    }

    @Test
    void aQueueCanRequireALoginOrEncryptionEvenOfAdministrators() {
        admin.create("signed", QueueProperties.DEFAULT.withAdmission(new Admission(true, false)));
        admin.create("sealed", QueueProperties.DEFAULT.withAdmission(new Admission(false, true)));
        WireClient owner = rig.client();
        assertDenied(() -> owner.send("signed", Letter.of(1)));
        assertDenied(() -> admin.send("sealed", Letter.of(2)));
        admin.send("signed", Letter.of(3));
        owner.send("sealed", Letter.of(4));
    }

    @Test
    void oneUsersRefusalsDoNotFloodTheAuditLogOrHideAnothers() {
        WireClient bob = users.add("bob");
        rig.audit.clear();
        for (int i = 0; i < 250; i++) {
            refusalFor("queue" + i);
        }
        assertDenied(() -> bob.status("secrets"));
        assertThat(rig.audit).hasSize(101).last().asString().contains("user='bob'");
        rig.skip(61_000);
        ann.reconnect();
        refusalFor("secrets");
        assertThat(rig.audit).last().asString().endsWith("on='secrets' unlogged='150'");
    }

    @Test
    void aMessageThatNamesADestinationClosedToItsSenderIsMarkedAndCannotAskForReceipts() {
        admin.create("open");
        users.allow("ann", "orders", Right.SEND);
        users.allow("ann", "open", Right.SEND);

        sendNaming("open", Letter.of("open"));
        sendNaming("secrets", Letter.of("closed"));
        assertDenied(() -> sendNaming(
                "secrets",
                Letter.of("receipt").with(PropertyNames.ACKNOWLEDGE, 1).with(PropertyNames.ADMIN_QUEUE, "open")));

        assertThat(admin.browse("orders", ""))
                .extracting(message -> Travel.hasUncheckedDestination(MessageView.of(message.head())))
                .containsExactly(false, true);
    }

    @Test
    void aReceiptCannotBeAimedAtAQueueThatDoesNotAdmitItsSender() {
        admin.create("sealed", QueueProperties.DEFAULT.withAdmission(new Admission(false, true)));

        assertDenied(() -> admin.send(
                "orders", Letter.of(1).with(PropertyNames.ACKNOWLEDGE, 1).with(PropertyNames.ADMIN_QUEUE, "sealed")));
    }

    @Test
    void openingAQueueTellsOnlyOfTheUsesThatTheRightsAllow() {
        users.allow("ann", "orders", Right.SEND);

        long uses = ((Response.Done) ann.call(new SessionOperation.Open("orders", Use.SEND))).value();

        assertThat(uses & (Use.SEND.bit() | Use.RECEIVE_IN_TRANSACTION.bit())).isEqualTo(Use.SEND.bit());
    }

    @Test
    void aForcedOutcomeIsAuditedAndAnOrdinaryOneIsNot() {
        for (int branch = 1; branch <= 2; branch++) {
            admin.take(branch, BranchStep.START);
            admin.post("orders", Letter.of(branch), true);
            admin.take(branch, BranchStep.END, BranchStep.PREPARE);
        }
        rig.audit.clear();

        admin.take(1, BranchStep.COMMIT);
        admin.take(2, BranchStep.FORCE_COMMIT);

        assertThat(rig.audit).singleElement().asString().contains("branch-decided", "FORCE_COMMIT");
    }

    /** Sends to 'orders', as a move does. */
    private void sendNaming(String destination, Letter letter) {
        byte[] head = letter.encode(destination, new MessageId(ann.id, ann.lastNumber));
        ann.call(new SessionOperation.Send("orders", Use.SEND, 0, 1, head, ""));
    }

    private String refusalFor(String queue) {
        return catchThrowable(() -> ann.status(queue)).getMessage();
    }
}
