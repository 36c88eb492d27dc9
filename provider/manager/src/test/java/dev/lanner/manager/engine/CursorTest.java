package dev.lanner.manager.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageOperation.Way;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A walk through a queue that is not in memory, one message at a time. */
class CursorTest {
    private static final int DEPTH = 500;

    private final Rig rig = new Rig();
    private WireClient walker;
    private WireClient other;
    private long at;

    @BeforeEach
    void storeABacklog() {
        rig.client()
                .create("q", new QueueSettings(0, 1000, 0, 0, false))
                .sendAll(
                        "q",
                        IntStream.range(0, DEPTH).mapToObj(n -> Letter.of(n).with("n", n)));
        rig.restart();
        walker = rig.client();
        other = rig.client();
    }

    @Test
    void fewStepsWaitForTheStore() {
        long waited = IntStream.range(0, DEPTH)
                .filter(n -> waitsForStore(String.valueOf(n)))
                .count();

        assertThat(waited).isBetween(1L, 8L);
    }

    @Test
    void whatWasLoadedForLaterStepsIsDroppedAfterASecond() {
        walkTo(30);
        assertThat(waitsForStore("31")).isFalse();

        rig.advance(1_000);

        assertThat(waitsForStore("32")).isTrue();
    }

    @Test
    void aSlowWalkKeepsWhatItHasLoaded() {
        walkTo(30);
        for (int next = 31; next < 36; next++) {
            rig.advance(600);
            assertThat(waitsForStore(String.valueOf(next))).isFalse();
        }
    }

    @Test
    void aStepThatIsRepeatedPassesAMessageFoundDamaged() {
        other.send("q", Letter.of("long").sized(600_000), Letter.of("last"));
        walkTo(DEPTH - 1);

        MessageRef ref =
                ((Response.Page) walker.await(post(0))).messages().get(0).ref();
        damageTheSpacesOfEachFile();
        assertThatThrownBy(() -> {
                    walker.call(new MessageOperation.FetchPart(ref, 1));
                    walker.call(new MessageOperation.FetchPart(ref, 2));
                })
                .hasMessageContaining("damaged");

        assertThat(step()).containsExactly("last");
    }

    @Test
    void aStepSkipsWhatAnotherHasTakenAndSeesWhatHasComeBack() {
        walkTo(30);
        var reader = other.reader("q", "n = 31 OR n = 33", false);
        assertThat(reader.drain()).containsExactly("31", "33");

        assertThat(step()).containsExactly("32");
        other.rollback();
        assertThat(step()).containsExactly("33");
    }

    @Test
    void aStepAfterAPurgeSeesOnlyNewMessages() {
        walkTo(30);
        other.call(new QueueOperation.PurgeQueue("q"));
        other.send("q", Letter.of("urgent").priority(9), Letter.of("express").express());

        assertThat(step()).containsExactly("express");
        assertThat(step()).isEmpty();
    }

    @Test
    void aWalkMayStartAgainFromAnEarlierPlace() {
        walkTo(10);
        long earlier = at;
        IntStream.range(0, 20).forEach(n -> step());
        at = earlier;

        assertThat(step()).containsExactly("11");
    }

    @Test
    void aWaitAtTheEndIgnoresAnUrgentMessageThatCameDuringTheWalk() {
        walkTo(DEPTH - 2);
        other.send("q", Letter.of("before").priority(9));
        step();
        long peek = post(5_000);
        rig.settle();
        other.send("q", Letter.of("during").priority(9));

        assertThat(reached(peek)).containsExactly("during");
    }

    /** The later parts come first, and only a long message has so many spaces in a row. */
    private void damageTheSpacesOfEachFile() {
        for (String file : rig.disk.names()) {
            int spaces = new String(rig.disk.bytesOf(file), ISO_8859_1).indexOf(" ".repeat(1_000));
            if (spaces >= 0) {
                rig.disk.flipBit(file, spaces + 500);
            }
        }
    }

    private void walkTo(int last) {
        IntStream.rangeClosed(0, last).forEach(n -> assertThat(step()).containsExactly(String.valueOf(n)));
    }

    private boolean waitsForStore(String expected) {
        long peek = post(0);
        rig.engine.endTurn();
        boolean waits = !walker.answers.containsKey(peek);
        assertThat(reached(peek)).containsExactly(expected);
        return waits;
    }

    private List<String> step() {
        return reached(post(0));
    }

    private long post(int waitMillis) {
        return walker.post(new MessageOperation.Browse("q", "", at, Way.NEXT, waitMillis, true), true);
    }

    private List<String> reached(long peek) {
        List<QueuedMessage> page = ((Response.Page) walker.await(peek)).messages();
        page.forEach(message -> at = message.ref().lookupId());
        return page.stream().map(Letter::textOf).toList();
    }
}
