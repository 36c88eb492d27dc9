package dev.lanner.manager.engine;

import static dev.lanner.core.wire.BranchStep.COMMIT;
import static dev.lanner.core.wire.BranchStep.COMMIT_ONE_PHASE;
import static dev.lanner.core.wire.BranchStep.END;
import static dev.lanner.core.wire.BranchStep.FAIL;
import static dev.lanner.core.wire.BranchStep.FORCE_COMMIT;
import static dev.lanner.core.wire.BranchStep.FORCE_ROLLBACK;
import static dev.lanner.core.wire.BranchStep.FORGET;
import static dev.lanner.core.wire.BranchStep.JOIN;
import static dev.lanner.core.wire.BranchStep.PREPARE;
import static dev.lanner.core.wire.BranchStep.RESUME;
import static dev.lanner.core.wire.BranchStep.ROLLBACK;
import static dev.lanner.core.wire.BranchStep.START;
import static dev.lanner.core.wire.BranchStep.SUSPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a test that owns the disk and the clock can show of XA. The state table is tested through JMS. */
class BranchTest {
    private Rig rig = new Rig();
    private WireClient client = rig.client().create("in").create("out");

    @Test
    void twoPhaseMoveFlushesOnceToPrepareAndOnceToCommit() {
        client.sendAll("in", IntStream.range(0, 11).mapToObj(Letter::of));
        var reader = client.reader("in");
        reader.next(); // A queue's first delivery also stores a mark, far ahead, for the redelivery flags.
        client.commit();
        for (int branch = 0; branch < 10; branch++) {
            long before = rig.disk.flushes();
            client.take(branch, START);
            client.post("out", Letter.of(reader.nextText()), true);
            client.take(branch, END);
            assertThat(rig.disk.flushes()).isEqualTo(before);
            client.take(branch, PREPARE);
            assertThat(rig.disk.flushes()).isEqualTo(before + 1);
            client.take(branch, COMMIT);
            assertThat(rig.disk.flushes()).isEqualTo(before + 2);
        }
        crash();
        assertThat(client.texts("in")).isEmpty();
        assertThat(client.texts("out")).hasSize(10);
    }

    @Test
    void preparedBranchSurvivesReclaimPowerCutsAndAYear() {
        prepareMove(Letter.of("order").living(1000), Letter.of("reply").sized(600_000));
        client.create("busy");
        var busy = client.reader("busy");
        for (int round = 0; round < 40; round++) {
            client.sendAll(
                    "busy", IntStream.range(0, 20).mapToObj(n -> Letter.of(n).sized(10_000)));
            busy.drain();
            client.commit();
            rig.tick();
        }
        rig.advance(365L * 24 * 3_600_000);
        crash();
        crash();

        assertThat(client.texts("in")).isEmpty();
        assertThat(client.texts("out")).isEmpty();
        assertThat(client.status("in").messages()).isEqualTo(1);
        assertThat(client.status("in").holdUp()).contains("lanner tx list");
        client.take(1, COMMIT);
        crash();
        assertThat(client.texts("out")).containsExactly("reply");
        assertThat(client.status("in").messages()).isZero();
        assertThat(client.texts("system$;deadletter")).isEmpty();
        assertThat(client.branches()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rolledBackReceiveKeepsItsPlaceAndCountsAnAttempt(boolean restart) {
        prepareMove(Letter.of("first").express(), Letter.of("reply"));
        if (restart) {
            crash();
        }
        // Sent before the crash, it would raise the delivery mark past the first, which would then be flagged as well.
        client.send("in", Letter.of("second"));
        client.take(1, ROLLBACK);

        List<QueuedMessage> left = client.browse("in", "");
        assertThat(left).extracting(Letter::textOf).containsExactly("first", "second");
        assertThat(left.get(0).deliveryCount()).isEqualTo(2);
        assertThat(client.status("in").messages()).isEqualTo(2);
        assertThat(client.status("in").held()).isZero();
        assertThat(client.texts("out")).isEmpty();
    }

    @Test
    void preparedSendToADeletedQueueCommitsAsADeadLetter() {
        prepareMove(Letter.of("order"), Letter.of("reply"));
        client.call(new QueueOperation.DeleteQueue("out"));
        client.create("out");
        crash();
        client.take(1, COMMIT);

        assertThat(client.texts("out")).isEmpty();
        assertThat(client.browse("system$;deadletter", ""))
                .extracting(QueuedMessage::reason)
                .containsExactly(Reason.QUEUE_DELETED);
    }

    @Test
    void purgeTakesAPreparedReceiveOnlyIfItRollsBack() {
        prepareMove(Letter.of("order").deadLetter(true), Letter.of("reply"));
        client.call(new QueueOperation.PurgeQueue("in"));
        crash();
        assertThat(client.status("in").messages()).isZero();
        assertThat(client.texts("system$;deadletter")).isEmpty();

        client.take(1, ROLLBACK);
        assertThat(client.status("in").messages()).isZero();
        assertThat(client.texts("system$;deadletter")).containsExactly("order");
    }

    @Test
    void timeoutFreesTheMessagesAndIsRememberedForTenMinutes() {
        client.send("in", Letter.of("order"));
        var reader = client.reader("in");
        client.take(1, START);
        reader.next();
        client.take(1, END);
        client.take(2, START, END);

        rig.advance(59_999);
        assertThat(client.texts("in")).isEmpty();
        rig.advance(1);
        assertThat(client.texts("in")).containsExactly("order");
        rig.advance(599_999);
        assertRefused(() -> client.take(1, COMMIT_ONE_PHASE), ErrorCode.BRANCH_TIMED_OUT);
        rig.advance(1);
        assertRefused(() -> client.take(2, COMMIT_ONE_PHASE), ErrorCode.BRANCH_NOT_FOUND);
    }

    @Test
    void receivingInABranchThatHasTimedOutUsesUpOneAttempt() {
        client.send("in", Letter.of("order"));
        var reader = client.reader("in");
        client.take(1, START);
        rig.advance(60_000);
        reader.giveBack();
        rig.advance(1);

        assertThat(reader.nextText()).isEqualTo("order");
        reader.reportHanded();
        assertThat(reader.next()).isNull();
        assertRefused(() -> client.take(1, END), ErrorCode.BRANCH_TIMED_OUT);
        assertThat(reader.next().deliveryCount()).isEqualTo(2);
    }

    @Test
    void startThatNobodyWaitsForCannotTouchAnotherBranchWithItsId() {
        client.take(1, START);
        client.post("out", Letter.of("theirs"), true);
        client.take(1, END);

        var other = rig.client();
        other.post(START, 1, false);
        other.post("out", Letter.of("ours"), true);
        other.post(END, 1, false);
        assertRefused(() -> other.take(1, COMMIT_ONE_PHASE), ErrorCode.ROLLED_BACK);
        assertThat(client.texts("out")).isEmpty();

        client.take(1, COMMIT_ONE_PHASE);
        assertThat(client.texts("out")).containsExactly("theirs");
    }

    @Test
    @Tag("slow")
    void largestBranchIsPreparedAndCommittedWholeAndOneMoreIsRefused() {
        rig = new Rig(1, 64 * 1024 * 1024);
        client = rig.client().create("out");
        client.take(1, START);
        IntStream.range(0, 50_000)
                .forEach(n -> client.post("out", Letter.of(n).living(1L << 40).correlated("c" + n), true));
        client.take(1, END, PREPARE);
        crash();
        var described = (Response.BranchMessages)
                client.call(new BranchOperation.DescribeBranch(WireClient.branchId(1), 49_999));
        assertThat(described.messages())
                .extracting(each -> Letter.textOf(each.message()))
                .containsExactly("49999");
        client.take(1, COMMIT);
        assertThat(client.status("out").messages()).isEqualTo(50_000);

        client.take(2, START);
        IntStream.range(0, 50_001).forEach(n -> client.post("out", Letter.of(n), true));
        assertThatThrownBy(() -> client.take(2, END)).hasMessageContaining("50000 messages");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 8, 12})
    @Tag("slow")
    void powerCutDuringALargeForcedRollbackLeavesItUndecidedOrWhole(int diskCall) {
        rig = new Rig(diskCall, 64 * 1024 * 1024);
        client = rig.client().create("in");
        client.sendAll("in", IntStream.range(0, 12_000).mapToObj(Letter::of));
        client.take(1, START);
        var reader = client.reader("in");
        for (int taken = 0; taken < 12_000; reader.reportHanded()) {
            reader.readAhead(2000);
            for (; !reader.buffer.isEmpty(); taken++) {
                reader.take();
            }
        }
        client.take(1, END, PREPARE);
        rig.disk.cutPowerAtCall(diskCall);
        try {
            client.take(1, FORCE_ROLLBACK);
        } catch (LannerException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.STORE_FAILED);
        }
        crash();

        boolean decided = client.branches().get(0).state() != BranchStatus.State.PREPARED;
        assertThat(client.status("in").messages()).isEqualTo(12_000);
        assertThat(client.texts("in")).hasSize(decided ? 12_000 : 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void decidedBranchIsGoneForGood(boolean restart) {
        prepareMove(Letter.of("order"), Letter.of("reply"));
        if (restart) {
            crash();
        }
        client.take(1, COMMIT);
        crash();

        assertThat(client.branches()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void operatorsDecisionIsToldToTheCoordinatorAcrossACrashUntilItIsForgotten(boolean commit) {
        prepareMove(Letter.of("order"), Letter.of("reply"));
        client.take(1, commit ? FORCE_COMMIT : FORCE_ROLLBACK);
        crash();

        assertRefused(
                () -> client.take(1, COMMIT),
                commit ? ErrorCode.BRANCH_FORCED_COMMIT : ErrorCode.BRANCH_FORCED_ROLLBACK);
        assertThat(client.texts("in")).hasSize(commit ? 0 : 1);
        assertThat(client.texts("out")).hasSize(commit ? 1 : 0);
        client.take(1, FORGET);
        assertThat(client.branches()).isEmpty();
    }

    @Test
    void onePhaseCommitEndsItsBranchAndIsKnownAfterACrash() {
        client.take(1, START);
        client.post("out", Letter.of("once"), true);
        client.take(1, END, COMMIT_ONE_PHASE);
        long commit = client.lastNumber;
        assertRefused(() -> rig.client().take(1, COMMIT_ONE_PHASE), ErrorCode.BRANCH_NOT_FOUND);
        rig.crashAndRestart();
        client.connect();

        assertThat(client.welcome.outcomes()).extracting(Outcome::applied).containsExactly(commit);
    }

    @Test
    void branchThatCannotCommitIsNotPreparedAndGivesItsMessagesBack() {
        client.send("in", Letter.of("order"));
        client.take(1, START);
        client.reader("in").next();
        client.post("out", Letter.of("reply"), true);
        assertRefused(() -> client.take(1, PREPARE), ErrorCode.BRANCH_OUT_OF_ORDER);
        client.take(1, END);
        client.call(new QueueOperation.DeleteQueue("out"));

        assertRefused(() -> client.take(1, PREPARE), ErrorCode.ROLLED_BACK);

        assertThat(client.texts("in")).containsExactly("order");
        assertRefused(() -> client.take(1, ROLLBACK), ErrorCode.BRANCH_NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rolled back", "failed", "link lost"})
    void unpreparedBranchThatIsGivenUpFreesItsMessagesAndNeverCommits(String how) {
        client.send("in", Letter.of("order"));
        var worker = rig.client();
        worker.take(1, START);
        worker.reader("in").next();
        worker.post("out", Letter.of("reply"), true);
        worker.take(1, how.equals("failed") ? FAIL : END);
        if (how.equals("rolled back")) {
            worker.take(1, ROLLBACK);
        } else if (how.equals("link lost")) {
            worker.die();
        }

        assertThat(client.texts("in")).containsExactly("order");
        assertRefused(
                () -> client.take(1, COMMIT_ONE_PHASE),
                how.equals("rolled back") ? ErrorCode.BRANCH_NOT_FOUND : ErrorCode.ROLLED_BACK);
        assertThat(client.texts("out")).isEmpty();
    }

    @Test
    void suspendedAndJoinedWorkGoesIntoItsOwnBranch() {
        client.take(1, START, SUSPEND);
        client.take(2, START);
        client.post("out", Letter.of("dropped"), true);
        client.take(2, END, ROLLBACK);
        client.take(1, RESUME);
        client.post("out", Letter.of("resumed"), true);
        var other = rig.client();
        other.take(1, JOIN);
        other.post("out", Letter.of("joined"), true);
        other.take(1, END);
        client.take(1, END, COMMIT_ONE_PHASE);

        assertThat(client.texts("out")).containsExactly("resumed", "joined");
    }

    private void prepareMove(Letter received, Letter sent) {
        client.send("in", received);
        client.take(1, START);
        assertThat(client.reader("in").nextText()).isEqualTo(received.text);
        client.post("out", sent, true);
        client.take(1, END, PREPARE);
    }

    private void crash() {
        rig.crashAndRestart();
        client = rig.client();
    }

    private static void assertRefused(ThrowingCallable call, ErrorCode code) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        LannerException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
