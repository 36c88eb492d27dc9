package dev.lanner.manager.engine;

import static dev.lanner.manager.engine.Users.assertDenied;
import static dev.lanner.manager.engine.Users.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ForwardingTest {
    private final Mesh mesh = new Mesh(1);
    private final Mesh.Node hq = mesh.add("hq");
    private final Mesh.Node shop = mesh.add("shop").dials("hq");

    @BeforeEach
    void createQueues() {
        hq.owner.create("orders");
        shop.owner.create("replies");
    }

    @Test
    void whatIsSentWhileTheLineIsDownArrivesInOrderOfPriority() {
        mesh.takeDown(hq);
        shop.owner.send(
                "orders@hq",
                Letter.of(1),
                Letter.of(2).express(),
                Letter.of("urgent").priority(9),
                Letter.of(3).sized(700_000));
        mesh.advance(40);
        assertThat(shop.owner.texts("outgoing:hq/orders")).containsExactly("urgent", "1", "2", "3");
        assertThat(shop.outgoing()).singleElement().satisfies(queue -> {
            assertThat(queue.link().state()).isEqualTo(LinkState.WAITING);
            assertThat(queue.link().lastError()).isEqualTo("Nobody answers.");
            assertThat(queue.oldestMillis()).isEqualTo(40);
        });
        mesh.heal();
        assertThat(hq.owner.browse("orders", "").stream()
                        .sorted(Comparator.comparing(message -> message.ref().lookupId() << 8))
                        .map(Letter::textOf))
                .containsExactly("urgent", "1", "2", "3");
        assertThat(hq.owner.status("orders").bytes()).isGreaterThan(700_000);
        assertThat(shop.outgoing().get(0).queue().messages()).isZero();
    }

    @Test
    void repliesAndReceiptsComeBackOverTheLinkThatTheShopOpened() {
        shop.owner.send(
                "orders@hq",
                Letter.of(1)
                        .replyTo("replies")
                        .with(PropertyNames.ACKNOWLEDGE, 3)
                        .with(PropertyNames.ADMIN_QUEUE, "replies")
                        .with(PropertyNames.JOURNAL, true));
        mesh.settle();
        QueuedMessage order = hq.owner.reader("orders").next();
        hq.owner.commit();
        hq.owner.send(MessageView.of(order.head()).replyTo(), Letter.of("booked"));
        mesh.settle();
        assertThat(shop.owner.browse("replies", ""))
                .extracting(QueuedMessage::reason)
                .containsExactly(Reason.REACHED_QUEUE, Reason.RECEIVED, Reason.NONE);
        assertThat(shop.owner.texts("system$;journal")).containsExactly("1");
    }

    @Test
    void aTransactionArrivesWithItsBoundariesInCommitOrder() {
        hq.owner.create("ledger", QueueProperties.DEFAULT.withKind(QueueProperties.Kind.TRANSACTIONAL));
        shop.owner.sendAll("ledger@hq", Stream.of(Letter.of(1), Letter.of(2).priority(9), Letter.of(3)));
        shop.owner.sendAll("ledger@hq", Stream.of(Letter.of(4)));
        mesh.settle();
        assertThat(hq.owner.browse("ledger", ""))
                .extracting(message -> Letter.textOf(message)
                        + (message.arrival().first() ? "<" : "")
                        + (message.arrival().last() ? ">" : ""))
                .containsExactly("1<", "2", "3>", "4<>");
    }

    @Test
    void aRefusalEndsInTheSendersDeadLettersWithItsClass() {
        hq.owner.create("plain", QueueProperties.DEFAULT.withKind(QueueProperties.Kind.NON_TRANSACTIONAL));
        hq.owner.create("signed", QueueProperties.DEFAULT.withAdmission(new Admission(true, false)));
        hq.owner.create("sealed", QueueProperties.DEFAULT.withAdmission(new Admission(false, true)));
        shop.owner.send(
                "missing@hq",
                Letter.of(1).with(PropertyNames.ACKNOWLEDGE, 4).with(PropertyNames.ADMIN_QUEUE, "replies"));
        shop.owner.send("signed@hq", Letter.of(2));
        shop.owner.send("sealed@hq", Letter.of(3));
        shop.owner.sendAll("plain@hq", Stream.of(Letter.of(4), Letter.of(5)));
        shop.owner.send("plain@hq", Letter.of(6));
        mesh.settle();
        assertThat(shop.deadLetters())
                .containsExactly(
                        "1 BAD_DESTINATION",
                        "2 NOT_AUTHENTICATED",
                        "3 NOT_ENCRYPTED",
                        "4 NOT_TRANSACTIONAL_QUEUE",
                        "5 NOT_TRANSACTIONAL_QUEUE");
        assertThat(shop.owner.browse("replies", "JMS_Lanner_Class = 32768")).hasSize(1);
        assertThat(hq.owner.texts("plain")).containsExactly("6");
    }

    @Test
    void eachTimerEndsInTheSendersDeadLettersWithItsOwnClass() {
        shop.owner.send("orders@hq", Letter.of("unread").living(8_000).with(PropertyNames.TIME_TO_REACH_QUEUE, 2_000));
        mesh.settle();
        mesh.takeDown(hq);
        shop.owner.send(
                "orders@hq",
                Letter.of("late").with(PropertyNames.TIME_TO_REACH_QUEUE, 2_000),
                Letter.of("old").living(3_000),
                Letter.of("patient"));
        mesh.advance(3_000);
        assertThat(hq.owner.texts("orders")).containsExactly("unread");
        mesh.heal();
        assertThat(shop.deadLetters()).containsExactly("late REACH_TIMEOUT", "old REACH_TIMEOUT", "unread EXPIRED");
        assertThat(hq.owner.texts("orders")).containsExactly("patient");
        assertThat(hq.deadLetters()).isEmpty();
    }

    @Test
    void aMessageThatMayHaveArrivedWaitsForTheAnswerInsteadOfExpiring() {
        mesh.settle();
        shop.owner.send("orders@hq", Letter.of(1).with(PropertyNames.TIME_TO_REACH_QUEUE, 2_000));
        while (mesh.wires.get(0).moveToCalled()) {
            hq.rig.settle();
        }
        hq.reachable = false;
        shop.crashAndRestart();
        mesh.advance(20_000);
        mesh.heal();
        assertThat(hq.owner.texts("orders")).containsExactly("1");
        assertThat(shop.deadLetters()).isEmpty();
        assertThat(shop.outgoing().get(0).queue().messages()).isZero();
    }

    @Test
    void aPurgeTellsWhatWasNeverSentFromWhatIsUnconfirmed() {
        mesh.settle();
        shop.owner.send("orders@hq", Letter.of(1).deadLetter(true));
        mesh.takeDown(hq);
        shop.owner.send("orders@hq", Letter.of(2).deadLetter(true));
        shop.owner.call(new QueueOperation.PurgeQueue("outgoing:hq/orders"));
        assertThat(shop.deadLetters()).containsExactly("1 UNCONFIRMED", "2 PURGED_ON_THE_WAY");
    }

    @Test
    void aQuickRowOfSendsSharesItsFlushesAtThePeer() {
        mesh.settle();
        int before = hq.rig.flushesAwaited;
        for (int i = 0; i < 400; i++) {
            shop.owner.send("orders@hq", Letter.of(i));
            mesh.advance(i % 10 == 0 ? 1 : 0);
        }
        mesh.advance(4);
        assertThat(hq.rig.flushesAwaited - before).isLessThan(60);
        assertThat(hq.owner.texts("orders")).hasSize(400);
    }

    @Test
    void aFullDestinationWaitsAndHoldsUpNoOther() {
        hq.owner.create("small", QueueProperties.DEFAULT.withQuotaBytes(1_000));
        shop.owner.send("small@hq", Letter.of(1).sized(600), Letter.of(2).sized(600), Letter.of(3));
        shop.owner.send("orders@hq", Letter.of("other"));
        mesh.advance(100);
        assertThat(hq.owner.texts("orders")).containsExactly("other");
        assertThat(shop.outgoing())
                .extracting(queue -> queue.link().state())
                .containsExactly(LinkState.CONNECTED, LinkState.FULL);
        assertThat(hq.owner.reader("small").drain()).containsExactly("1");
        hq.owner.commit();
        mesh.heal();
        assertThat(hq.owner.texts("small")).containsExactly("2", "3");
    }

    @Test
    void pausingAndGoingOfflineSurviveARestart() {
        shop.owner.send("orders@hq", Letter.of(1));
        mesh.settle();
        shop.owner.call(new QueueOperation.PauseQueue("outgoing:hq/orders", true));
        shop.change(new PeerChange.SetOnline(false));
        shop.owner.send("orders@hq", Letter.of(2));
        shop.crashAndRestart();
        mesh.heal();
        assertThat(shop.peer("hq").link().state()).isEqualTo(LinkState.OFFLINE);
        shop.change(new PeerChange.SetOnline(true));
        mesh.heal();
        assertThat(hq.owner.texts("orders")).containsExactly("1");
        shop.owner.call(new QueueOperation.PauseQueue("outgoing:hq/orders", false));
        mesh.settle();
        assertThat(hq.owner.texts("orders")).containsExactly("1", "2");
    }

    @Test
    void anUnknownHostFailsAtTheSendAndNothingIsDialed() {
        mesh.settle();
        assertThatThrownBy(() -> shop.owner.send("orders@elsewhere", Letter.of(1)))
                .hasMessageContainingAll("elsewhere", "knows hq");
        assertRefused(ErrorCode.UNSUPPORTED_NAME, () -> shop.owner.reader("orders@hq"));
        assertThat(shop.rig.calls).isEmpty();
    }

    @Test
    void aRouteCarriesMessagesReportsAndDeadLettersBothWays() {
        Mesh.Node bank = mesh.add("bank").dials("hq").reaches("shop", "hq");
        bank.owner.create("payments");
        shop.reaches("bank", "hq");
        mesh.settle();
        shop.owner.send("payments@bank", Letter.of(1).with(PropertyNames.TRACE, true));
        shop.owner.send("missing@bank", Letter.of(2));
        mesh.settle();
        assertThat(bank.owner.texts("payments")).containsExactly("1");
        assertThat(shop.deadLetters()).containsExactly("2 BAD_DESTINATION");
        assertThat(shop.owner.browse("system$;trace", ""))
                .extracting(report -> MessageView.of(report.head())
                        .properties()
                        .get(PropertyNames.LABEL)
                        .toString()
                        .replaceAll("^[^:]*:[^:]*:| at .*", ""))
                .containsExactlyInAnyOrder(
                        "00 sent from shop to hq",
                        "01 received by hq",
                        "01 sent from hq to bank",
                        "02 received by bank");
    }

    @Test
    void aDelayRunsOnAtTheDestination() {
        shop.owner.send("orders@hq", Letter.of(1).delayed(1_000));
        mesh.settle();

        mesh.advance(1_000);
        assertThat(hq.owner.texts("orders")).isEmpty();
        mesh.advance(1);
        assertThat(hq.owner.texts("orders")).containsExactly("1");
    }

    @Test
    void aDeadLetterThatItsOriginRefusesStaysWithItsReason() {
        mesh.settle();
        shop.owner.send("orders@hq", Letter.of(1).living(1_000).deadLetter(true));
        mesh.settle();
        // Another queue manager has taken the shop's name, and has never sent anything.
        mesh.takeDown(shop);
        Mesh.Node successor = mesh.add("successor");
        successor.change(new PeerChange.SetName("shop"));
        hq.knows(PeerSettings.at("shop", ""));
        successor.dials("hq");

        mesh.advance(1_000);
        mesh.advance(1_000);

        assertThat(hq.deadLetters()).containsExactly("1 EXPIRED");
        assertThat(successor.deadLetters()).isEmpty();
    }

    @Test
    void aCircleOfRoutesEndsInADeadLetter() {
        mesh.settle();
        shop.reaches("nowhere", "hq");
        hq.reaches("nowhere", "shop");
        shop.owner.send("q@nowhere", Letter.of(1));
        mesh.settle();
        assertThat(shop.deadLetters()).containsExactly("1 TOO_MANY_HOPS");
    }

    @Test
    void aDistributionListReachesItsRemoteMembers() {
        shop.owner.create("topic:news").call(new QueueOperation.SetMember("topic:news", "orders@hq", true));
        shop.owner.call(new QueueOperation.SetMember("topic:news", "replies", true));
        mesh.advance(400_000);
        shop.rig.tick();
        shop.owner.send("topic:news", Letter.of(1));
        mesh.heal();
        assertThat(hq.owner.texts("orders")).containsExactly("1");
        assertThat(shop.owner.texts("replies")).containsExactly("1");
    }

    @Test
    void anIdleOutgoingQueueIsLetGo() {
        shop.owner.send("orders@hq", Letter.of(1));
        mesh.settle();
        mesh.advance(400_000);
        shop.rig.tick();
        assertThat(shop.outgoing()).isEmpty();
        shop.owner.send("orders@hq", Letter.of(2));
        mesh.heal();
        assertThat(hq.owner.texts("orders")).containsExactly("1", "2");
    }

    @Test
    void theDirectoryFindsHostsAndLabelsEvenWhileItIsDown() {
        var directory = new PeerSettings("hq", "hq", "", List.of("head-office"), true);
        Mesh.Node depot = mesh.add("depot").knows(directory);
        shop.knows(directory);
        depot.owner.create(".\\stock", QueueProperties.DEFAULT.withLabel("Stock"));
        mesh.heal();
        mesh.takeDown(hq);
        shop.rig.tick();
        shop.crashAndRestart();
        PublicQueue stock = ((Response.PublicQueues) shop.owner.call(new ManagerOperation.ListPublicQueues("")))
                .queues()
                .get(0);
        assertThat(stock.path()).isEqualTo("depot\\stock");
        shop.owner.send("Label:stock", Letter.of(1));
        shop.owner.send("depot\\stock", Letter.of(2));
        shop.owner.send("PUBLIC=" + stock.id(), Letter.of(3));
        shop.owner.send("orders@head-office", Letter.of(4));
        mesh.heal();
        assertThat(depot.owner.texts(".\\stock")).containsExactly("1", "2", "3");
        assertThat(hq.owner.texts("orders")).containsExactly("4");
        depot.owner.call(new QueueOperation.DeleteQueue(".\\stock"));
        mesh.settle();
        assertRefused(ErrorCode.QUEUE_NOT_FOUND, () -> shop.owner.send("Label:stock", Letter.of(5)));
    }

    @Test
    void aPeerHasItsUsersRightsAndVouchesOnlyForItsOwnSenders() {
        var atHq = new Users(hq.rig);
        var atShop = new Users(shop.rig);
        atHq.add("shop");
        atHq.allow("shop", "orders", Right.SEND);
        hq.owner.create("secrets");
        shop.change(new PeerChange.SetPeer(PeerSettings.at("hq", "hq"), new Login("shop", Users.PASSWORD)));
        WireClient ann = atShop.add("ann");
        assertDenied(() -> ann.send("orders@hq", Letter.of(0)));
        atShop.allow("ann", "*@hq", Right.SEND);
        ann.send("orders@hq", Letter.of(1));
        ann.send("secrets@hq", Letter.of(2));
        ann.send("orders@hq", Letter.of(3).replyTo("secrets@hq"));
        mesh.heal();
        assertThat(hq.owner.browse("orders", ""))
                .extracting(message -> message.arrival().sender().user())
                .containsExactly("shop\\ann");
        assertThat(shop.deadLetters()).containsExactlyInAnyOrder("2 ACCESS_DENIED", "3 ACCESS_DENIED");

        Mesh.Node impostor = mesh.add("depot");
        impostor.change(new PeerChange.SetPeer(PeerSettings.at("hq", "hq"), new Login("shop", Users.PASSWORD)));
        mesh.settle();
        assertThat(impostor.peer("hq").link().lastError()).contains("logged in as 'shop'");
    }

    @Test
    void aSecondMachineCannotTakeAPeersName() {
        mesh.settle();
        mesh.takeDown(shop);
        Mesh.Node twin = mesh.add("twin");
        twin.change(new PeerChange.SetName("shop"));
        twin.dials("hq");
        mesh.settle();
        assertThat(twin.peer("hq").link().lastError()).contains("another queue manager as 'shop'");
    }

    @Test
    void twoCopiesAtTheSameCountAreToldApart() {
        mesh.settle();
        mesh.takeDown(shop);
        shop.rig.tick();
        Runnable startCopy = shop.rig.backUp();

        // One copy hears the head office, sends, and is not heard itself.
        shop.rig.skip(1_000);
        startCopy.run();
        shop.owner.reconnect();
        shop.reachable = true;
        mesh.placeCalls();
        Mesh.Wire wire = mesh.wires.get(0);
        for (Runnable step : List.<Runnable>of(
                hq.rig::settle,
                wire::moveToCaller,
                shop.rig::settle,
                wire::moveToCalled,
                hq.rig::settle,
                wire::moveToCaller,
                wire::moveToCaller)) {
            step.run();
        }
        IntStream.range(0, 10).forEach(each -> shop.owner.send("orders@hq", Letter.of("unheard")));
        mesh.takeDown(shop);
        shop.rig.tick();
        Runnable resumeUnheard = shop.rig.backUp();

        shop.rig.skip(1_000);
        startCopy.run();
        shop.owner.reconnect();
        shop.owner.sendAll(
                "orders@hq", Stream.generate(() -> Letter.of("heard")).limit(20));
        mesh.heal();
        mesh.takeDown(shop);

        resumeUnheard.run();
        shop.owner.reconnect();
        mesh.heal();
        assertThat(shop.peer("hq").link().lastError()).contains("'shop' is older");
        assertThat(shop.owner.texts("outgoing:hq/orders")).hasSize(10);
    }

    @Test
    void aRestoredFolderIsNoticedAndOnceRenewedLosesNothing() {
        shop.owner.send("orders@hq", Letter.of(1));
        mesh.settle();
        shop.rig.flush();
        Runnable restore = shop.rig.backUp();
        shop.owner.send("orders@hq", Letter.of(2));
        mesh.settle();
        mesh.takeDown(shop);
        restore.run();
        shop.owner.reconnect();
        shop.owner.send("orders@hq", Letter.of(3));
        mesh.heal();
        assertThat(List.of(shop.peer("hq"), hq.peer("shop")))
                .allSatisfy(peer -> assertThat(peer.link().lastError()).contains("'shop' is older", "--renew"));
        shop.change(new PeerChange.Renew(new UUID(5, 5)));
        shop.owner.send("orders@hq", Letter.of(4));
        mesh.heal();
        assertThat(hq.owner.browse("orders", ""))
                .extracting(message -> Letter.textOf(message) + "/" + message.deliveryCount())
                .containsExactly("1/1", "2/1", "3/2", "4/1");
    }
}
