package dev.lanner.conformance;

import static dev.lanner.conformance.Xa.REPLIES;
import static dev.lanner.conformance.Xa.code;
import static dev.lanner.conformance.Xa.inDoubt;
import static dev.lanner.conformance.Xa.xid;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAJMSContext;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of one branch while the queue manager is up. */
class XaBranchTest extends OnEachTransport {
    private static final Xid X = xid("x");

    private Xa xa;
    private XAResource resource;

    @BeforeEach
    void sendAnOrder() throws JMSException {
        create("replies");
        send("a");
        xa = xa(factory);
        resource = xa.resource();
    }

    @Test
    void contextWorksInABranchAndRefusesLocalCompletion() throws Exception {
        XAJMSContext context = closeLater(factory.createXAContext());
        context.getXAResource().start(X, TMNOFLAGS);
        context.createProducer().send(REPLIES, context.createConsumer(ORDERS).receive(PATIENCE_MILLIS));
        assertThatThrownBy(context::commit).isInstanceOf(TransactionInProgressRuntimeException.class);
        assertThatThrownBy(context::rollback).isInstanceOf(TransactionInProgressRuntimeException.class);
        context.getXAResource().end(X, TMSUCCESS);
        assertThat(drainBoth()).isEmpty();
        context.getXAResource().commit(X, true);
        assertThat(drain(REPLIES)).containsExactly("a");
    }

    @Test
    void sessionRefusesLocalCompletion() throws Exception {
        xa.answer(X);
        assertThatThrownBy(xa.session()::commit).isInstanceOf(TransactionInProgressException.class);
        assertThatThrownBy(xa.session()::rollback).isInstanceOf(TransactionInProgressException.class);
        assertThat(drainBoth()).isEmpty();
    }

    @Test
    void outsideABranchWorkTakesEffectAtOnce() throws Exception {
        xa.send(REPLIES, "re " + text(xa.receive()));
        xa.close();
        assertThat(drainBoth()).containsExactly("re a");
    }

    @Test
    void branchThatFoundNoMessageIsReadOnlyAndThenForgotten() throws Exception {
        resource.start(X, TMNOFLAGS);
        assertThat(xa.session().createConsumer(REPLIES).receiveNoWait()).isNull();
        resource.end(X, TMSUCCESS);
        assertThat(resource.prepare(X)).isEqualTo(XA_RDONLY);
        assertThat(inDoubt(resource)).isEmpty();
        assertThat(code(() -> resource.commit(X, false))).isEqualTo("NOTA");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void oneSendOrReceiveIsNotReadOnly(boolean sends, boolean persistent) throws Exception {
        int mode = persistent ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
        drain();
        send(ORDERS, mode, List.of("b"));
        resource.start(X, TMNOFLAGS);
        if (sends) {
            xa.session().createProducer(REPLIES).send(xa.session().createTextMessage("c"), mode, 4, 0);
        } else {
            xa.receive();
        }
        resource.end(X, TMSUCCESS);
        assertThat(resource.prepare(X)).isEqualTo(XA_OK);
        resource.commit(X, false);
        assertThat(drainBoth()).isEqualTo(sends ? List.of("b", "c") : List.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rollbackCountsAsAnAttempt(boolean prepared) throws Exception {
        xa.answerAndEnd(X);
        if (prepared) {
            resource.prepare(X);
        }
        resource.rollback(X);
        assertThat(counted(xa.receive())).isEqualTo("a#2");
    }

    @Test
    void messageThatIsAlwaysRolledBackAfterPrepareIsPoisoned() throws Exception {
        admin.delete(QueueName.parse("orders"));
        admin.create(QueueName.parse("orders"), QueueSettings.DEFAULT.withMaxAttempts(2));
        send("bad");
        for (String attempt : numbers(0, 2)) {
            xa.answerAndPrepare(xid(attempt));
            resource.rollback(xid(attempt));
        }
        assertThat(drainBoth()).isEmpty();
        assertThat(drain(queue("orders;poison"))).containsExactly("bad");
    }

    @Test
    void refusedSendRollsTheWholeBranchBack() throws Exception {
        MessageProducer producer = xa.session().createProducer(create("doomed"));
        admin.delete(QueueName.parse("doomed"));
        xa.answer(X);
        producer.send(xa.session().createTextMessage("b"));
        assertThat(code(() -> resource.end(X, TMSUCCESS))).isIn("OK", "RB");
        assertThat(code(() -> resource.prepare(X))).isEqualTo("RB");
        assertThat(drainBoth()).containsExactly("a");
    }

    @Test
    void timeoutIsInSecondsAndZeroRestoresTheDefault() throws Exception {
        int usual = resource.getTransactionTimeout();
        assertThat(resource.setTransactionTimeout(7)).isTrue();
        assertThat(code(() -> resource.setTransactionTimeout(-1))).isEqualTo("INVAL");
        assertThat(resource.getTransactionTimeout()).isEqualTo(7);
        resource.setTransactionTimeout(0);
        assertThat(resource.getTransactionTimeout()).isEqualTo(usual).isEqualTo(300);
    }

    @Test
    void longestTimeoutDoesNotOverflow() throws Exception {
        resource.setTransactionTimeout(Integer.MAX_VALUE);
        xa.answerAndEnd(X);
        resource.commit(X, true);
        assertThat(drainBoth()).containsExactly("re a");
    }

    @Test
    void timeoutRollsBackOpenBranchesButNotAPreparedOne() throws Exception {
        send("b", "c", "d");
        resource.setTransactionTimeout(2);
        xa.answerAndPrepare(xid("prepared"));
        xa.answerAndEnd(xid("two phases"));
        xa.answerAndEnd(xid("one phase"));
        xa.answer(xid("active"));

        MessageConsumer other = session(Session.AUTO_ACKNOWLEDGE).createConsumer(ORDERS);
        assertThat(next(other, 3)).containsExactlyInAnyOrder("b", "c", "d");

        try {
            xa.send(REPLIES, "late");
        } catch (TransactionRolledBackException refused) {
            assertThat(refused.getErrorCode()).isNotBlank();
        }
        assertThat(code(() -> resource.end(xid("active"), TMSUCCESS))).isIn("OK", "RBTIMEOUT");
        assertThat(code(() -> resource.prepare(xid("active")))).isEqualTo("RBTIMEOUT");
        assertThat(code(() -> resource.prepare(xid("two phases")))).isEqualTo("RBTIMEOUT");
        assertThat(code(() -> resource.commit(xid("one phase"), true))).isEqualTo("RBTIMEOUT");
        resource.commit(xid("prepared"), false);
        assertThat(drain(REPLIES)).containsExactly("re a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void workAfterARollbackFromAnotherThreadFailsUntilTheNextBranch(boolean endedFirst) throws Exception {
        xa.answer(X);
        begin(() -> {
                    if (endedFirst) {
                        assertThat(code(() -> resource.end(X, TMFAIL))).isIn("OK", "RB");
                    }
                    resource.rollback(X);
                })
                .get();

        assertThatThrownBy(() -> xa.send(REPLIES, "late")).isInstanceOf(TransactionRolledBackException.class);
        assertThatThrownBy(xa::receive).isInstanceOf(TransactionRolledBackException.class);

        resource.start(xid("y"), TMNOFLAGS);
        assertThat(counted(xa.receive())).isEqualTo("a#2");
        resource.end(xid("y"), TMSUCCESS);
        resource.commit(xid("y"), true);
        assertThat(drainBoth()).isEmpty();
    }

    @Test
    void receiveThatWaitsWhileItsBranchIsRolledBackTakesNothing() throws Exception {
        xa.answer(X);
        var waiting = start(xa::receive).blocked();
        assertThat(code(() -> resource.end(X, TMFAIL))).isIn("OK", "RB");
        resource.rollback(X);

        assertThat(waiting.failure()).isInstanceOf(TransactionRolledBackException.class);
        xa.close();
        assertThat(drainBoth()).containsExactly("a");
    }

    @Test
    void rollbackWhileAListenerRunsNeitherWaitsForItNorLetsItsSendThrough() throws Exception {
        var entered = new CountDownLatch(1);
        var rolledBack = new CountDownLatch(1);
        var lateSend = new CompletableFuture<Throwable>();
        resource.start(X, TMNOFLAGS);
        MessageConsumer consumer = xa.session().createConsumer(ORDERS);
        consumer.setMessageListener(listener(message -> {
            consumer.close();
            entered.countDown();
            pass(rolledBack);
            lateSend.complete(catchThrowable(() -> xa.send(REPLIES, "late")));
        }));
        pass(entered);
        begin(() -> {
                    assertThat(code(() -> resource.end(X, TMFAIL))).isIn("OK", "RB");
                    resource.rollback(X);
                })
                .get();
        rolledBack.countDown();

        assertThat(lateSend.get()).isInstanceOf(TransactionRolledBackException.class);
        xa.close();
        assertThat(counted(xa(factory).receive())).isEqualTo("a#2");
        assertThat(drainBoth()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void branchOutlivesItsSession(boolean endedFirst) throws Exception {
        xa.answer(X);
        if (endedFirst) {
            resource.end(X, TMSUCCESS);
        }
        xa.session().close();
        if (!endedFirst) {
            resource.end(X, TMSUCCESS);
        }
        assertThat(drainBoth()).isEmpty();
        assertThat(resource.prepare(X)).isEqualTo(XA_OK);
        resource.commit(X, false);
        assertThat(drainBoth()).containsExactly("re a");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "false, true", "false, false"})
    void coordinatorStillDecidesAfterTheConnectionHasClosed(boolean endedFirst, boolean commit) throws Exception {
        xa.answer(X);
        if (endedFirst) {
            resource.end(X, TMSUCCESS);
        }
        xa.close();
        if (!endedFirst) {
            assertThat(code(() -> resource.end(X, commit ? TMSUCCESS : TMFAIL))).isEqualTo("OK");
        }
        assertThat(code(() -> resource.commit(X, true))).isEqualTo(commit ? "OK" : "RB");
        assertThat(drainBoth()).containsExactly(commit ? "re a" : "a");
    }

    @Test
    void branchAbandonedWithItsConnectionFreesItsMessagesAtItsTimeout() throws Exception {
        resource.setTransactionTimeout(2);
        xa.answer(X);
        xa.close();
        assertThat(counted(xa(factory).receive())).isEqualTo("a#2");
        assertThat(drainBoth()).isEmpty();
    }

    @Test
    void preparedBranchOutlivesItsConnection() throws Exception {
        xa.answerAndPrepare(X);
        xa.close();
        assertThat(drainBoth()).isEmpty();
        resource.commit(X, false);
        assertThat(drainBoth()).containsExactly("re a");
    }

    @Test
    void resourceFinishesAnotherBranchWhileItIsActive() throws Exception {
        send("b");
        xa(factory).answerAndPrepare(X);
        xa.answer(xid("y"));
        resource.commit(X, false);
        resource.end(xid("y"), TMSUCCESS);
        resource.rollback(xid("y"));
        assertThat(drainBoth()).containsExactly("b", "re a");
    }

    @Test
    void commitAndRollbackThatRaceHaveOneWinner() throws Exception {
        XAResource other = xa(factory).resource();
        drain();
        for (String number : numbers(0, 20)) {
            send(number);
            xa.answerAndPrepare(xid(number));
            var commit = start(() -> code(() -> resource.commit(xid(number), false)));
            String rollback = code(() -> other.rollback(xid(number)));
            assertThat(commit.get() + " " + rollback + " " + drainBoth())
                    .isIn("OK NOTA [re " + number + "]", "NOTA OK [" + number + "]");
        }
    }

    @Test
    void xidIsCopiedAndComesBackByteForByte() throws Exception {
        byte[] global = new byte[64];
        new Random(1).nextBytes(global);
        var original = new Xa.Id(Integer.MIN_VALUE, global.clone(), new byte[64]);
        xa.answerAndPrepare(original);
        original.global[0]++;

        Xid recovered = factory.recoveryResource().recover(TMSTARTRSCAN)[0];

        assertThat(recovered.getFormatId()).isEqualTo(Integer.MIN_VALUE);
        assertThat(recovered.getGlobalTransactionId()).isEqualTo(global);
        assertThat(recovered.getBranchQualifier()).isEqualTo(new byte[64]);
        factory.recoveryResource().commit(new Xa.Id(Integer.MIN_VALUE, global, new byte[64]), false);
        assertThat(drainBoth()).containsExactly("re a");
    }

    @Test
    void xidsThatDifferInAnyPartAreDifferentBranches() throws Exception {
        List<Xid> xids = List.of(
                new Xa.Id(1, new byte[] {1}, new byte[] {2, 3}),
                new Xa.Id(2, new byte[] {1}, new byte[] {2, 3}),
                new Xa.Id(1, new byte[] {1}, new byte[] {2, 4}),
                new Xa.Id(1, new byte[] {1, 2}, new byte[] {3}),
                new Xa.Id(1, new byte[] {1, 2, 3}, new byte[0]));
        send("b", "c", "d", "e");
        for (Xid xid : xids) {
            xa.answerAndPrepare(xid);
        }
        resource.commit(xids.get(3), false);
        assertThat(inDoubt(resource)).hasSize(4).doesNotContain(BranchId.of(xids.get(3)));
        assertThat(drainBoth()).containsExactly("re d");
    }

    @Test
    void scanGivesEverythingAtItsStartAndNothingAfter() throws Exception {
        for (String number : numbers(0, 2_500)) {
            resource.start(xid(number), TMNOFLAGS);
            xa.send(REPLIES, number);
            resource.end(xid(number), TMSUCCESS);
            resource.prepare(xid(number));
        }
        XAResource other = xa(factory).resource();
        assertThat(other.recover(TMSTARTRSCAN)).hasSize(2_500);
        assertThat(other.recover(TMNOFLAGS)).isEmpty();
        assertThat(other.recover(TMENDRSCAN)).isEmpty();
        assertThat(inDoubt(other).stream().distinct()).hasSize(2_500);
    }
}
