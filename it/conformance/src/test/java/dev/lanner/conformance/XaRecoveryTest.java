package dev.lanner.conformance;

import static dev.lanner.conformance.FaultyProxy.Flow.LOSE;
import static dev.lanner.conformance.FaultyProxy.Flow.PASS;
import static dev.lanner.conformance.Xa.REPLIES;
import static dev.lanner.conformance.Xa.code;
import static dev.lanner.conformance.Xa.inDoubt;
import static dev.lanner.conformance.Xa.xid;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Request;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Branches across lost links and restarts. Each one has received "a" and sent "re a". */
class XaRecoveryTest extends BehindProxy {
    private static final Xid X = xid("x");
    private static final Queue DEAD_LETTERS = queue("system$;deadletter");

    private Xa xa;
    private XAResource resource;
    private XAResource recovery;

    @BeforeEach
    void sendAnOrder() throws JMSException {
        create("replies");
        send("a");
        xa = xa(remote);
        resource = xa.resource();
        recovery = factory.recoveryResource();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void transactionThatIsNotJoinedTakesTwoRoundTrips(boolean receives) throws Exception {
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 100));
        proxy.record();
        Xa recorded = xa(remote);
        MessageConsumer consumer = recorded.session().createConsumer(ORDERS);
        MessageProducer producer = recorded.session().createProducer(REPLIES);
        int before = 0;
        for (int i = -1; i < 100; i++) {
            if (i == 0) {
                before = proxy.recorded().size(); // The first start on a link waits, and so does a queue's first use.
            }
            Xid xid = xid("" + i);
            recorded.resource().setTransactionTimeout(60);
            recorded.resource().start(xid, TMNOFLAGS);
            producer.send(receives ? next(consumer) : recorded.session().createMessage());
            recorded.resource().end(xid, TMSUCCESS);
            recorded.resource().prepare(xid);
            recorded.resource().commit(xid, false);
        }

        // Whether a receive finds its message read ahead depends on the clock, so SubscriptionTest shows that.
        assertThat(proxy.recorded().stream()
                        .skip(before)
                        .flatMap(request -> request instanceof Request.Command command && command.confirm()
                                ? Stream.of(command.operation())
                                : Stream.empty())
                        .map(asked -> asked instanceof BranchOperation.StepBranch step ? step.step() : asked))
                .containsExactlyElementsOf(
                        Collections.nCopies(100, List.of(BranchStep.PREPARE, BranchStep.COMMIT)).stream()
                                .flatMap(List::stream)
                                .toList());
    }

    @Test
    void unreachableQueueManagerFailsEveryCallAndListsNothing() throws Exception {
        xa.answerAndPrepare(X);
        var impatient = factory(proxy.url() + "?timeout=1s");
        XAResource connected = xa(impatient).resource();
        XAResource holdingNothing = impatient.recoveryResource();
        proxy.downAndNoticed();

        assertThat(code(() -> connected.recover(TMSTARTRSCAN))).isEqualTo("RMFAIL");
        assertThat(code(() -> connected.commit(X, false))).isEqualTo("RMFAIL");
        assertThat(code(() -> holdingNothing.recover(TMSTARTRSCAN))).isEqualTo("RMFAIL");
        assertThat(code(() -> holdingNothing.commit(X, false))).isEqualTo("RMFAIL");
        assertThat(code(() -> holdingNothing.rollback(X))).isEqualTo("RMFAIL");
        assertThat(code(() -> holdingNothing.forget(X))).isEqualTo("RMFAIL");

        proxy.up();
        assertThat(inDoubt(holdingNothing)).containsExactly(BranchId.of(X));
        holdingNothing.commit(X, false);
        assertThat(drainBoth()).containsExactly("re a");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void unpreparedBranchRollsBackWhenItsLinkIsLost(boolean ended, boolean restart) throws Exception {
        xa.answer(X);
        if (ended) {
            resource.end(X, TMSUCCESS);
        }
        proxy.downAndNoticed();
        if (restart) {
            restart();
        }
        assertThat(text(xa(factory).receive())).isEqualTo("a");
        proxy.up();

        if (!ended) {
            assertThatThrownBy(() -> xa.send(REPLIES, "late")).isInstanceOf(TransactionRolledBackException.class);
            assertThat(code(() -> resource.end(X, TMSUCCESS))).isIn("OK", "RB");
        }
        assertThat(code(() -> resource.commit(X, true))).isEqualTo("RB");
        assertThat(drain(REPLIES)).isEmpty();

        send("b");
        resource.start(xid("y"), TMNOFLAGS);
        xa.send(REPLIES, "c");
        resource.end(xid("y"), TMSUCCESS);
        resource.commit(xid("y"), true);
        assertThat(drain(REPLIES)).containsExactly("c");
    }

    @Test
    void branchWhoseStartNeverArrivedCannotCommitWhatFollowed() throws Exception {
        MessageProducer producer = xa.session().createProducer(REPLIES);
        xa.answerAndPrepare(xid("first")); // Only the first start on a link waits for an answer.
        proxy.set(LOSE, PASS);
        resource.start(X, TMNOFLAGS);
        producer.send(xa.session().createTextMessage("lost"));
        proxy.downAndNoticed();
        proxy.up();

        assertThatThrownBy(() -> xa.send(REPLIES, "late")).isInstanceOf(TransactionRolledBackException.class);
        assertThat(code(() -> resource.end(X, TMSUCCESS))).isIn("OK", "RB");
        assertThat(code(() -> resource.prepare(X))).isEqualTo("RB");
        assertThat(drain(REPLIES)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anotherLinkCannotCommitTheHalfThatASilentOneLetThrough(boolean closed) throws Exception {
        Xa silent = xa(factory(proxy.url() + "?timeout=2s"));
        silent.answerAndEnd(X);
        silent.send(REPLIES, "alone"); // It waits, so the first half has arrived.
        proxy.set(LOSE, PASS);
        silent.resource().start(X, TMJOIN);
        silent.send(REPLIES, "second half");
        silent.resource().end(X, TMSUCCESS);
        if (closed) {
            silent.close();
        }

        assertThat(code(() -> (closed ? silent.resource() : recovery).commit(X, true)))
                .isEqualTo("RB");

        proxy.cut();
        await().until(() -> status().held() == 0);
        assertThat(drainBoth()).containsExactlyInAnyOrder("a", "alone");
    }

    @Test
    void startThatGoesUnansweredLeavesTheResourceFree() throws Exception {
        Xa slow = xa(factory(proxy.url() + "?timeout=2s"));
        proxy.set(PASS, LOSE);
        assertThat(code(() -> slow.resource().start(xid("y"), TMNOFLAGS))).isEqualTo("RMFAIL");
        proxy.set(PASS, PASS);

        slow.answerAndEnd(X);
        slow.resource().commit(X, true);
        assertThat(drain(REPLIES)).hasSize(1);
    }

    @Test
    void joinerThatLosesItsLinkDoomsTheBranch() throws Exception {
        Xa first = xa(factory);
        first.answer(X);
        resource.start(X, TMJOIN);
        proxy.set(LOSE, PASS);
        var joiner = start(() -> code(() -> {
            xa.session().createProducer(null).send(REPLIES, xa.session().createTextMessage("lost"));
            resource.end(X, TMSUCCESS);
        }));
        proxy.awaitLostRequest();
        proxy.cut();
        await().until(joiner.task()::isDone);

        assertThat(text(xa(factory).receive())).isEqualTo("a");
        assertThat(code(() -> first.resource().end(X, TMSUCCESS))).isIn("OK", "RB");
        assertThat(code(() -> first.resource().prepare(X))).isEqualTo("RB");
        assertThat(drain(REPLIES)).isEmpty();
    }

    /** The caller cannot know whether the call arrived, and recovery then finds the truth. */
    @ParameterizedTest
    @CsvSource({
        "prepare,   false, false, a",
        "prepare,   true,  true,  re a",
        "rollback,  false, true,  re a",
        "rollback,  true,  false, a"
    })
    void linkLostDuringACallIsNeverAGuess(String call, boolean arrives, boolean leftInDoubt, String afterRecovery)
            throws Exception {
        xa.answerAndEnd(X);
        if (call.equals("rollback")) {
            resource.prepare(X);
        }
        proxy.set(arrives ? PASS : LOSE, arrives ? LOSE : PASS);
        var calling = start(() -> code(() -> {
                    if (call.equals("prepare")) {
                        resource.prepare(X);
                    } else {
                        resource.rollback(X);
                    }
                }))
                .blocked();
        if (arrives) {
            await().until(() -> inDoubt(recovery).isEmpty() != leftInDoubt);
        }
        proxy.cut();

        assertThat(calling.get()).isEqualTo("RMFAIL");
        assertThat(inDoubt(resource)).hasSize(leftInDoubt ? 1 : 0);
        if (leftInDoubt) {
            recovery.commit(X, false);
        }
        assertThat(drainBoth()).containsExactly(afterRecovery);
    }

    @ParameterizedTest
    @CsvSource({"false, false, RB, a", "false, true, RB, a", "true, false, OK, re a", "true, true, OK, re a"})
    void onePhaseCommitLearnsItsOutcomeOnTheNextLink(boolean arrives, boolean restart, String code, String left)
            throws Exception {
        xa.answerAndEnd(X);
        proxy.set(arrives ? PASS : LOSE, arrives ? LOSE : PASS);
        var calling = start(() -> code(() -> resource.commit(X, true))).blocked();
        if (arrives) {
            await().until(() -> status().messages() == 0);
        }
        Step fault = restart ? this::restart : proxy::cut;
        fault.run();

        assertThat(calling.get()).isEqualTo(code);
        assertThat(drainBoth()).containsExactly(left);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void secondPhaseFinishesOnTheNextLinkWithoutRecovery(boolean arrives, boolean restart) throws Exception {
        xa.answerAndPrepare(X);
        proxy.set(arrives ? PASS : LOSE, arrives ? LOSE : PASS);
        var calling = start(() -> code(() -> resource.commit(X, false))).blocked();
        if (arrives) {
            await().until(() -> inDoubt(recovery).isEmpty());
        }
        Step fault = restart ? this::restart : proxy::cut;
        fault.run();

        assertThat(calling.get()).isEqualTo("OK");
        assertThat(inDoubt(resource)).isEmpty();
        assertThat(drainBoth()).containsExactly("re a");
    }

    @Test
    void refusedSecondPhaseIsNotHiddenByALaterCommit() throws Exception {
        xa.answerAndPrepare(X);
        proxy.set(PASS, LOSE);
        var unknown =
                start(() -> code(() -> resource.commit(xid("unknown"), false))).blocked();
        var known = start(() -> code(() -> resource.commit(X, false))).blocked();
        await().until(() -> inDoubt(recovery).isEmpty());
        restart();

        assertThat(unknown.get()).isEqualTo("NOTA");
        assertThat(known.get()).isEqualTo("OK");
    }

    @Test
    void secondPhaseThatFindsNoNextLinkIsLeftToRecovery() throws Exception {
        xa.answerAndPrepare(X);
        XAResource impatient = xa(factory(proxy.url() + "?timeout=2s")).resource();
        proxy.set(LOSE, PASS);
        var calling = start(() -> code(() -> impatient.commit(X, false)));
        proxy.awaitLostRequest();
        proxy.down();

        assertThat(calling.get()).isEqualTo("RMFAIL");
        assertThat(inDoubt(recovery)).containsExactly(BranchId.of(X));
    }

    @Test
    void onePhaseCommitOfAnotherLinksWorkIsSentAgain() throws Exception {
        xa(factory).answerAndEnd(X);
        proxy.set(LOSE, PASS);
        var calling = start(() -> code(() -> resource.commit(X, true))).blocked();
        proxy.awaitLostRequest();
        proxy.cut();

        assertThat(calling.get()).isEqualTo("OK");
        assertThat(drainBoth()).containsExactly("re a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onePhaseCommitAfterTheSessionClosedIsARollbackIfTheQueueManagerStopped(boolean isBack) throws Exception {
        xa.answerAndEnd(X);
        xa.close();
        restart();
        if (!isBack) {
            proxy.down();
        }

        assertThat(code(() -> resource.commit(X, true))).isEqualTo("RB");
        assertThat(drainBoth()).containsExactly("a");
    }

    @Test
    void linkLostDuringAScanNeverGivesAnEmptyList() throws Exception {
        xa.answerAndPrepare(X);
        proxy.set(PASS, LOSE);
        var scan = start(() -> code(() -> assertThat(inDoubt(resource)).hasSize(1)))
                .blocked();
        proxy.cut();
        assertThat(scan.get()).isIn("OK", "RMFAIL");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void preparedBranchAndThenItsOutcomeSurviveRestarts(boolean commit) throws Exception {
        String large = "x".repeat(700_000);
        xa.answer(X);
        xa.send(REPLIES, large);
        resource.end(X, TMSUCCESS);
        resource.prepare(X);
        restart();
        restart();

        assertThat(drainBoth()).isEmpty();
        assertThat(status().held()).isOne();
        assertThat(inDoubt(recovery)).containsExactly(BranchId.of(X));
        assertThat(resource.isSameRM(xa(factory).resource())).isTrue();
        finish(commit);
        restart();

        assertThat(inDoubt(recovery)).isEmpty();
        assertThat(drainBoth().equals(commit ? List.of("re a", large) : List.of("a")))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void expiryWaitsForTheDecision(boolean commit, boolean restart) throws Exception {
        drain();
        MessageProducer shortLived = xa.session().createProducer(null);
        shortLived.setTimeToLive(1_000);
        shortLived.send(ORDERS, xa.session().createTextMessage("received"));
        resource.start(X, TMNOFLAGS);
        xa.receive();
        shortLived.send(REPLIES, xa.session().createTextMessage("sent"));
        resource.end(X, TMSUCCESS);
        resource.prepare(X);
        shortLived.send(ORDERS, xa.session().createTextMessage("clock"));
        if (restart) {
            restart();
        }
        MessageConsumer deadLetters = session(Session.AUTO_ACKNOWLEDGE).createConsumer(DEAD_LETTERS);
        assertThat(text(next(deadLetters))).isEqualTo("clock");

        finish(commit);

        assertThat(text(next(deadLetters))).isEqualTo(commit ? "sent" : "received");
        assertThat(deadLetters.receiveNoWait()).isNull();
        assertThat(drainBoth()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void purgeDoesNotBreakTheDecision(boolean commit, boolean restart) throws Exception {
        xa.answerAndPrepare(X);
        send("purged");
        admin.purge(QueueName.parse("orders"));
        admin.purge(QueueName.parse("replies"));
        if (restart) {
            restart();
        }
        finish(commit);

        // A purge takes a held message too, if it comes back.
        assertThat(drainBoth()).isEqualTo(commit ? List.of("re a") : List.of());
        assertThat(inDoubt(recovery)).isEmpty();
        assertThat(status().messages()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void deletingTheQueuesDoesNotBreakTheDecision(boolean commit, boolean restart) throws Exception {
        xa.answerAndPrepare(X);
        admin.delete(QueueName.parse("orders"));
        admin.delete(QueueName.parse("replies"));
        create("orders");
        create("replies");
        if (restart) {
            restart();
        }
        finish(commit);

        assertThat(inDoubt(recovery)).isEmpty();
        assertThat(drainBoth()).isEmpty();
        assertThat(status().messages()).isZero();
        assertThat(drain(DEAD_LETTERS)).isEqualTo(commit ? List.of("re a") : List.of());
    }

    @ParameterizedTest
    @CsvSource({"FORCED_COMMIT, HEURCOM, re a", "FORCED_ROLLBACK, HEURRB, a"})
    void operatorsDecisionIsReportedAcrossRestartsUntilForgotten(BranchStatus.State state, String code, String left)
            throws Exception {
        xa.answerAndPrepare(X);
        if (state == BranchStatus.State.FORCED_COMMIT) {
            admin.forceCommit(BranchId.of(X));
        } else {
            admin.forceRollback(BranchId.of(X));
        }
        restart();

        assertThat(admin.branches()).extracting(BranchStatus::state).containsExactly(state);
        assertThat(code(() -> recovery.commit(X, false))).isEqualTo(code);
        assertThat(code(() -> recovery.rollback(X))).isEqualTo(code);
        recovery.forget(X);
        restart();

        assertThat(inDoubt(recovery)).isEmpty();
        assertThat(drainBoth()).containsExactly(left);
    }

    private void finish(boolean commit) throws XAException {
        if (commit) {
            recovery.commit(X, false);
        } else {
            recovery.rollback(X);
        }
    }
}
