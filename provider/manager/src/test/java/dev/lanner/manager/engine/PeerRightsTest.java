package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Travel;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a peer can and cannot do with the rights of its user. */
class PeerRightsTest {
    private final Mesh mesh = new Mesh(1);
    private final Mesh.Node hq = mesh.add("hq");
    private final Mesh.Node shop = mesh.add("shop");
    private final Users atHq = new Users(hq.rig);
    private long streams = 1000;

    @BeforeEach
    void connect() {
        hq.owner.create("orders").create("secrets");
        atHq.add("shop");
        atHq.allow("shop", "orders", Right.SEND);
        shop.change(new PeerChange.SetPeer(
                new PeerSettings("hq", "hq", "", List.of("head-office"), false), new Login("shop", Users.PASSWORD)));
        mesh.heal();
    }

    @Test
    void messageThatNamesADestinationClosedToItsPeerIsMarkedSoThatNoRetryTakesItThere() {
        hq.knows(PeerSettings.at("bank", ""));
        for (String named : List.of("orders", "secrets", "secrets@hq", "payments@bank", "Label:hidden", "topic:news")) {
            bring("orders", named, Letter.of(named), Reason.NONE);
        }

        assertThat(hq.owner.texts("orders")).hasSize(6);
        assertThat(markedIn("orders")).containsExactly("secrets", "secrets@hq", "payments@bank", "Label:hidden");
    }

    @Test
    void messageThatGoesWhereItsSenderSaidIsNotMarkedUnderAnyName() {
        shop.owner.send("orders@hq", Letter.of(1));
        shop.owner.send("orders@head-office", Letter.of(2));
        mesh.settle();

        assertThat(hq.owner.texts("orders")).containsExactly("1", "2");
        assertThat(markedIn("orders")).isEmpty();
    }

    @Test
    void deadLetterThatComesHomeCanBeRetriedButOneThatNamesAQueueHereCannot() {
        shop.owner.create("stock");
        hq.owner.send("stock@shop", Letter.of("expired").living(1_000));
        mesh.settle();
        mesh.advance(1_000);
        bring("system$;deadletter", "secrets", Letter.of("made up"), Reason.EXPIRED);

        assertThat(hq.deadLetters()).containsExactly("expired EXPIRED", "made up EXPIRED");
        assertThat(markedIn("system$;deadletter")).containsExactly("made up");
    }

    @Test
    void peerCannotAimAReceiptOrTheReplyToOneAtAQueueThatIsClosedToIt() {
        hq.owner.create("receipts");
        atHq.allow("shop", "receipts", Right.SEND);

        bring("orders", "orders", askingForAReceiptAt("secrets@hq", "receipt"), Reason.NONE);
        bring("orders", "secrets", askingForAReceiptAt("receipts@hq", "reply"), Reason.NONE);
        bring("orders", "orders", askingForAReceiptAt("receipts@hq", "allowed"), Reason.NONE);

        assertThat(hq.owner.texts("orders")).containsExactly("allowed");
        assertThat(hq.owner.browse("receipts", "")).hasSize(1);
    }

    private static Letter askingForAReceiptAt(String queue, String text) {
        return Letter.of(text).with(PropertyNames.ACKNOWLEDGE, 1).with(PropertyNames.ADMIN_QUEUE, queue);
    }

    private List<String> markedIn(String queue) {
        return hq.owner.browse(queue, "").stream()
                .filter(message -> Travel.hasUncheckedDestination(MessageView.of(message.head())))
                .map(Letter::textOf)
                .toList();
    }

    /** As if the shop had forwarded it to a queue of the head office. */
    private void bring(String queue, String namedDestination, Letter letter, Reason reason) {
        byte[] head = letter.encode(namedDestination, new MessageId(new UUID(1, 1), ++streams));
        var passage = new Passage("shop", 1, Stamp.NONE, reason, Long.MAX_VALUE, Long.MAX_VALUE, 0, false);
        var send = new SessionOperation.Send("outgoing:hq/" + queue, Use.SEND, 0, 1, head, "");
        mesh.wires.get(0).tellCalled(new PeerFrame.Forward(streams, 0, 1, true, passage, send));
    }
}
