package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Reason;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimersTest {
    private static final String DEAD = "system$;deadletter";
    private static final long DAY = Duration.ofDays(1).toMillis();

    private final Rig rig = new Rig(1, 256 * 1024);
    private final WireClient client = rig.client().create("q");

    @Test
    void eachMessageExpiresAtItsOwnTimeAnywhereInTheQueueWithNoConsumer() {
        for (int from = 0; from < 6000; from += 1000) {
            client.sendAll(
                    "q",
                    IntStream.range(from, from + 1000)
                            .mapToObj(n -> Letter.of(n).living(n % 3 * 1000L)));
        }
        rig.advance(999);
        assertThat(client.status("q").messages()).isEqualTo(6000);
        rig.advance(1);
        assertThat(client.status("q").messages()).isEqualTo(4000);
        rig.advance(1000);
        assertThat(client.status("q").messages()).isEqualTo(2000);
        assertThat(client.browse(DEAD, "")).hasSize(4000).allMatch(message -> message.reason() == Reason.EXPIRED);
    }

    @Test
    void deadLetterIsKeptForADayUnlessItsSenderAskedOrDeclined() {
        client.send(
                "q",
                Letter.of("default").living(10),
                Letter.of("asked").living(10).deadLetter(true),
                Letter.of("declined").living(10).deadLetter(false),
                Letter.of("express").living(10).express(),
                Letter.of("express asked").living(10).express().deadLetter(true));
        rig.advance(10);
        assertThat(client.status("q").messages()).isZero();
        rig.advance(DAY - 1);
        assertThat(client.texts(DEAD)).containsExactlyInAnyOrder("default", "asked", "express asked");
        rig.advance(1);
        assertThat(client.texts(DEAD)).containsExactlyInAnyOrder("asked", "express asked");
        assertThat(client.status(DEAD).messages()).isEqualTo(2);
    }

    @Test
    void heldMessageIsConsumedOnCommitAndExpiresOnRollback() {
        client.send(
                "q", Letter.of("committed").living(50), Letter.of("rolled back").living(50));
        var second = rig.client();
        client.reader("q").next();
        second.reader("q").next();
        rig.advance(60_000);
        client.commit();
        second.rollback();
        assertThat(client.status("q").messages()).isZero();
        assertThat(client.texts(DEAD)).containsExactly("rolled back");
    }

    @Test
    void lifetimeCountsFromTheSendAndNotFromTheCommit() {
        client.post("q", Letter.of("late").living(100), true);
        rig.advance(100);
        client.commit();
        assertThat(client.reader("q").next()).isNull();
        assertThat(client.texts(DEAD)).containsExactly("late");
    }

    @Test
    void delayedMessageIsCountedButHiddenAndKeepsItsTimeAcrossACrash() {
        client.send("q", Letter.of("later").delayed(30_000));
        rig.cutPower();
        rig.wall += 10_000;
        rig.monotonic = -5;
        rig.start();

        var after = rig.client();
        var reader = after.reader("q");
        rig.advance(20_000);
        assertThat(reader.next()).isNull();
        assertThat(after.texts("q")).isEmpty();
        assertThat(after.status("q"))
                .extracting(QueueStatus::messages, QueueStatus::waiting)
                .containsExactly(1L, 1L);
        rig.advance(1);
        assertThat(reader.next().deliveryCount()).isEqualTo(1);
    }

    @Test
    void settingTheWallClockNeitherExpiresNorReleasesAMessage() {
        client.send(
                "q", Letter.of("living").living(60_000), Letter.of("delayed").delayed(60_000));
        rig.wall += DAY;
        rig.tick();
        rig.crashAndRestart();
        assertThat(rig.client().reader("q").drain()).containsExactly("living");
    }

    @Test
    void lifetimeAndDelayTooLongToCountMeanNever() {
        client.send(
                "q",
                Letter.of("living").living(Long.MAX_VALUE),
                Letter.of("delayed").delayed(Long.MAX_VALUE));
        rig.advance(1000 * DAY);
        assertThat(client.reader("q").drain()).containsExactly("living");
        assertThat(client.status("q").waiting()).isEqualTo(1);
    }
}
