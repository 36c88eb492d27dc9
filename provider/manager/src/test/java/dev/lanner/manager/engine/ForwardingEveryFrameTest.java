package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One conversation, run again and again with a mishap after its first frame, its second, and so on to its last. */
class ForwardingEveryFrameTest {
    private Mesh mesh;
    private Mesh.Node hq;
    private Mesh.Node shop;

    enum Mishap {
        CUT,
        SENDER_LOSES_POWER,
        RECEIVER_LOSES_POWER,
        BOTH_LOSE_POWER_AFTER_A_FLUSH
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void aMishapAtAnyFrameChangesNothing(Mishap mishap) {
        int frames = 0;
        for (boolean more = true; more; frames++) {
            build(frames);
            hq.owner.create("plain", QueueProperties.DEFAULT.withKind(QueueProperties.Kind.NON_TRANSACTIONAL));
            shop.owner.create("receipts");
            shop.owner.send(
                    "orders@hq",
                    Letter.of(1).with(PropertyNames.ACKNOWLEDGE, 1).with(PropertyNames.ADMIN_QUEUE, "receipts"));
            shop.owner.sendAll("orders@hq", Stream.of(Letter.of(2), Letter.of(3).sized(270_000), Letter.of(4)));
            shop.owner.send("orders@hq", Letter.of(5).with(PropertyNames.JOURNAL, true));
            shop.owner.sendAll("plain@hq", Stream.of(Letter.of(6), Letter.of(7)));
            shop.owner.send("plain@hq", Letter.of(8));

            more = move(frames);
            strike(mishap);
            mesh.heal();

            assertThat(List.of(
                            hq.owner.browse("orders", "").stream()
                                    .map(message -> Letter.textOf(message)
                                            + (message.arrival().first() ? "<" : "")
                                            + (message.arrival().last() ? ">" : ""))
                                    .toList(),
                            hq.owner.texts("plain"),
                            shop.deadLetters(),
                            shop.owner.texts("system$;journal"),
                            shop.owner.browse("receipts", "").stream()
                                    .map(QueuedMessage::reason)
                                    .toList()))
                    .as("after frame %d", frames)
                    .containsExactly(
                            List.of("1", "2<", "3", "4>", "5"),
                            List.of("8"),
                            List.of("6 NOT_TRANSACTIONAL_QUEUE", "7 NOT_TRANSACTIONAL_QUEUE"),
                            List.of("5"),
                            List.of(Reason.REACHED_QUEUE));
        }
        assertThat(frames).isGreaterThan(25);
    }

    /** Both runs start from one stopped folder, so they give their first message the same key. */
    @Test
    void aSenderRestoredAtAnyFrameHasNoNewMessageTakenForAResend() {
        int frames = 0;
        for (boolean more = true; more; frames++) {
            build(frames);
            shop.owner.send("orders@hq", Letter.of("first"));
            mesh.settle();
            mesh.takeDown(shop);
            Runnable restore = shop.backUp();
            restore.run();
            shop.owner.send("orders@hq", Letter.of("old"));
            hq.rig.skip(100);

            more = move(frames);
            hq.rig.settle();
            restore.run();
            shop.owner.send("orders@hq", Letter.of("new"));
            renewIfRefused();

            assertThat(hq.owner.texts("orders")).as("after frame %d", frames).containsOnlyOnce("new");
        }
        assertThat(frames).isGreaterThan(8);
    }

    @Test
    void aBranchThatABackupHoldsPreparedNeverArrivesTwiceUnflagged() {
        int frames = 0;
        for (boolean more = true; more; frames++) {
            build(frames);
            mesh.settle();
            shop.owner.take(1, BranchStep.START);
            shop.owner.post("orders@hq", Letter.of(1), true);
            shop.owner.take(1, BranchStep.END, BranchStep.PREPARE);
            Runnable restore = shop.backUp();
            shop.owner.take(1, BranchStep.COMMIT);

            more = move(frames);
            hq.rig.settle();
            restore.run();
            shop.owner.take(1, BranchStep.COMMIT);
            renewIfRefused();

            assertThat(hq.owner.browse("orders", ""))
                    .as("after frame %d", frames)
                    .extracting(QueuedMessage::deliveryCount)
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
        }
        assertThat(frames).isGreaterThan(4);
    }

    private void renewIfRefused() {
        mesh.heal();
        if (shop.peer("hq").link().state() != LinkState.CONNECTED) {
            assertThat(shop.peer("hq").link().lastError()).contains("'shop' is older");
            shop.change(new PeerChange.Renew(new UUID(5, 5)));
            mesh.heal();
        }
    }

    private void build(long seed) {
        mesh = new Mesh(seed);
        hq = mesh.add("hq");
        shop = mesh.add("shop").dials("hq");
        hq.owner.create("orders");
    }

    /** False if the conversation ended sooner. */
    private boolean move(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            if (!mesh.moveOneFrame()) {
                return false;
            }
        }
        return true;
    }

    private void strike(Mishap mishap) {
        mesh.nodes.values().forEach(node -> node.rig.engine.endTurn());
        switch (mishap) {
            case CUT -> List.copyOf(mesh.wires).forEach(Mesh.Wire::cut);
            case SENDER_LOSES_POWER -> shop.crashAndRestart();
            case RECEIVER_LOSES_POWER -> hq.crashAndRestart();
            case BOTH_LOSE_POWER_AFTER_A_FLUSH -> {
                mesh.nodes.values().forEach(node -> node.rig.flush());
                mesh.nodes.values().forEach(Mesh.Node::crashAndRestart);
            }
        }
    }
}
