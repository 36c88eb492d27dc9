package dev.lanner.manager.engine;

import static dev.lanner.core.wire.BranchStep.COMMIT_ONE_PHASE;
import static dev.lanner.core.wire.BranchStep.END;
import static dev.lanner.core.wire.BranchStep.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What clients have open is bounded in total, and a greedy one leaves room for the others. */
class RoomTest {
    private static final int ROOM_BYTES = 1024 * 1024;

    private final Rig rig = new Rig(1, 4 * 1024 * 1024, Limits.DEFAULT.withRoomBytes(ROOM_BYTES));
    private final WireClient greedy = rig.client().create("q").create("other");

    @Test
    void consumersAreRefusedAndTheirRoomComesBackWithTheLink() {
        int first = untilRefused(n -> greedy.reader("q"));
        assertNewcomerWorks();

        greedy.die();
        var next = rig.client();
        assertThat(untilRefused(n -> next.reader("q"))).isBetween(first - 8, first);
    }

    @Test
    void closedConsumersSessionsAndLinksGiveBackAllTheirRoom() {
        var before = rig.client();
        int first = untilRefused(n -> before.reader("q"));
        before.call(new SessionOperation.CloseSession());
        before.die();
        for (int n = 0; n < 10; n++) {
            var passing = rig.client();
            passing.reader("q", "colour = 'a long name of a colour'", false).close();
            passing.reader("q");
            IntStream.range(0, 5).forEach(each -> passing.post("q", Letter.of(each), true));
            if (n % 2 == 0) {
                passing.call(new SessionOperation.Goodbye());
            }
            passing.die();
        }
        rig.advance(5 * 60_000); // Those that did not say goodbye are forgotten.

        var after = rig.client();
        assertThat(untilRefused(n -> after.reader("q"))).isEqualTo(first);
    }

    @Test
    void queuesAreRefusedAndThoseOfALargerHeapLockNobodyOut() {
        untilRefused(n -> greedy.create("q" + n));
        rig.limits = Limits.DEFAULT.withRoomBytes(ROOM_BYTES / 2);
        rig.restart();

        assertNewcomerWorks();
    }

    @Test
    void openBranchesAreRefused() {
        untilRefused(n -> greedy.take(n, START, END));
        var newcomer = assertNewcomerWorks();
        newcomer.take(1_000_000, START, END, COMMIT_ONE_PHASE);
    }

    @Test
    void refusedSessionKeepsItsLinkAndStaysRefusedUntilItIsClosed() {
        int refused = 2;
        while (inSession(refused, new SessionOperation.Sync()) instanceof Response.Done) {
            refused++;
        }
        assertNewcomerWorks();
        IntStream.range(2, refused).forEach(session -> inSession(session, new SessionOperation.CloseSession()));

        assertThat(inSession(refused, new SessionOperation.Sync())).isInstanceOf(Response.Refused.class);
        assertThat(inSession(refused, new SessionOperation.CloseSession())).isInstanceOf(Response.Done.class);
        assertThat(inSession(refused, new SessionOperation.Sync())).isInstanceOf(Response.Done.class);
        assertThat(greedy.dismissed).isNull();
    }

    @Test
    void largeTransactionsLeaveRoomForSmallOnes() {
        IntStream.range(0, 2_700).forEach(n -> greedy.post("q", Letter.of(n), true));
        assertThatThrownBy(() ->
                        rig.client().sendAll("q", IntStream.range(0, 1_000).mapToObj(Letter::of)))
                .hasMessageContainingAll("rolled back", "1024 KiB", "-Xmx");

        assertNewcomerWorks();
        greedy.commit();
        assertThat(greedy.status("q").messages()).isEqualTo(2_700);
    }

    @Test
    void receiverThatIsStoppedCanStillCommitWhatItHas() {
        for (int batch = 0; batch < 2; batch++) {
            greedy.sendAll("q", IntStream.range(0, 2_000).mapToObj(Letter::of));
        }
        var reader = greedy.reader("q");
        while (reader.cancelled == null) {
            reader.ask(Need.WAITING, 500);
            rig.settle();
            while (!reader.buffer.isEmpty()) {
                reader.take();
            }
        }
        assertThat(reader.cancelled).isEqualTo(ErrorCode.TRANSACTION_TOO_LARGE);
        assertNewcomerWorks();

        greedy.commit();
        assertThat(reader.taken).isGreaterThan(2_000);
        assertThat(greedy.status("q").messages()).isEqualTo(4_000 - reader.taken);
    }

    /** Returns how many were granted. */
    private static int untilRefused(IntConsumer ask) {
        for (int granted = 0; granted < 2_000; granted++) {
            try {
                ask.accept(granted);
            } catch (LannerException refusal) {
                assertThat(refusal.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
                assertThat(refusal).hasMessageContainingAll("was not", "1024 KiB", "-Xmx");
                return granted;
            }
        }
        throw new AssertionError("Nothing was refused.");
    }

    private Response inSession(int session, Operation operation) {
        greedy.connection.receive(new Request.Command(session, ++greedy.lastNumber, true, operation));
        rig.settle();
        return greedy.answers.remove(greedy.lastNumber);
    }

    private WireClient assertNewcomerWorks() {
        var newcomer = rig.client();
        newcomer.sendAll("other", IntStream.range(0, 3).mapToObj(Letter::of));
        assertThat(newcomer.reader("other").drain()).containsExactly("0", "1", "2");
        newcomer.commit();
        return newcomer;
    }
}
