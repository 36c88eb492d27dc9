package dev.lanner.conformance;

import static dev.lanner.conformance.Xa.REPLIES;
import static dev.lanner.conformance.Xa.code;
import static dev.lanner.conformance.Xa.xid;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.BranchId;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XaJoinTest extends OnEachTransport {
    private static final Xid X = xid("x");

    /** What one resource may do after its start or join. */
    private static final List<List<Integer>> COURSES =
            List.of(List.of(TMSUCCESS), List.of(TMSUSPEND, TMSUCCESS), List.of(TMSUSPEND, TMRESUME, TMSUCCESS));

    private Xa first;

    private record Move(boolean byFirst, int flags) {}

    @BeforeEach
    void open() throws JMSException {
        create("replies");
        first = xa(factory);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void twoResourcesHaveOneOutcomeInEveryLegalOrder(boolean oneConnection, boolean commit) throws Exception {
        Xa second = second(oneConnection);
        List<List<Move>> orders = orders();
        assertThat(orders).hasSize(108);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < orders.size(); i++) {
            Xid xid = xid("order " + i);
            List<String> sent = play(xid, orders.get(i), second);
            XAResource finisher = (i % 2 == 0 ? first : second).resource();
            assertThat(finisher.prepare(xid)).as("%s", orders.get(i)).isEqualTo(XA_OK);
            if (commit) {
                finisher.commit(xid, false);
                expected.addAll(sent);
            } else {
                finisher.rollback(xid);
            }
        }
        assertThat(drain(REPLIES)).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void branchCannotBePreparedWhileAJoinerIsInIt(boolean oneConnection) throws Exception {
        send("a");
        Xa second = second(oneConnection);
        first.resource().start(X, TMNOFLAGS);
        second.resource().start(X, TMJOIN);
        second.receive();
        first.send(REPLIES, "b");
        first.resource().end(X, TMSUCCESS);

        assertThat(code(() -> first.resource().prepare(X))).isEqualTo("PROTO");

        second.resource().end(X, TMSUCCESS);
        first.resource().commit(X, true);
        assertThat(drainBoth()).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void failureOfAJoinerDoomsEverybodysWork(boolean oneConnection) throws Exception {
        send("a");
        Xa second = second(oneConnection);
        first.answer(X);
        second.resource().start(X, TMJOIN);
        assertThat(code(() -> second.resource().end(X, TMFAIL))).isIn("OK", "RB");
        assertThat(code(() -> first.resource().end(X, TMSUCCESS))).isIn("OK", "RB");

        assertThat(code(() -> first.resource().prepare(X))).isEqualTo("RB");
        assertThat(drainBoth()).containsExactly("a");
    }

    @Test
    void joinFromAnotherConnectionIsRefusedUnlessTheBranchIsOpen() throws Exception {
        send("a");
        XAResource second = second(false).resource();
        assertThat(code(() -> second.start(X, TMJOIN))).isEqualTo("NOTA");
        first.answerAndPrepare(X);
        assertThat(code(() -> second.start(X, TMJOIN))).isEqualTo("PROTO");
        second.commit(X, false);
        assertThat(drainBoth()).containsExactly("re a");
    }

    @Test
    void suspendedResourceWorksInAnotherBranchAndOutsideAny() throws Exception {
        send("a", "b");
        XAResource resource = first.resource();
        first.answer(X);
        resource.end(X, TMSUSPEND);
        first.send(REPLIES, "outside");
        first.answerAndEnd(xid("y"));
        resource.commit(xid("y"), true);
        resource.start(X, TMRESUME);
        first.send(REPLIES, "resumed");
        resource.end(X, TMSUCCESS);
        resource.rollback(X);

        assertThat(drainBoth()).containsExactly("a", "outside", "re b");
    }

    @Test
    void oneConsumersMessagesFollowTheBranchThatTookEach() throws Exception {
        send(ORDERS, DeliveryMode.PERSISTENT, numbers(0, 60));
        XAResource resource = first.resource();
        try (MessageConsumer consumer = first.session().createConsumer(ORDERS)) {
            for (String number : numbers(0, 50)) {
                resource.start(xid(number), TMNOFLAGS);
                assertThat(text(next(consumer))).isEqualTo(number);
                resource.end(xid(number), TMSUCCESS);
            }
        }
        for (int i = 49; i >= 0; i--) {
            if (i < 40) {
                resource.commit(xid("" + i), true);
            } else {
                resource.rollback(xid("" + i));
            }
        }
        assertThat(drain()).isEqualTo(numbers(40, 60));
    }

    @Test
    void resourcesAreTheSameExactlyForOneQueueManager() throws Exception {
        XAResource resource = first.resource();
        XAResource elsewhere = xa(factory("lanner:memory:" + UUID.randomUUID())).resource();

        assertThat(resource.isSameRM(second(true).resource())).isTrue();
        assertThat(resource.isSameRM(xa(factory(url + "?timeout=25s")).resource()))
                .isTrue();
        assertThat(resource.isSameRM(factory.recoveryResource())).isTrue();
        assertThat(resource.isSameRM(elsewhere)).isFalse();
        assertThat(resource.isSameRM(null)).isFalse();
    }

    private Xa second(boolean oneConnection) throws JMSException {
        return oneConnection ? Xa.on(first.connection()) : xa(factory);
    }

    /** Each resource sends a message whenever it enters the branch. Returns those. */
    private List<String> play(Xid xid, List<Move> moves, Xa second) throws JMSException, XAException {
        List<String> sent = new ArrayList<>();
        for (Move move : Stream.concat(Stream.of(new Move(true, TMNOFLAGS)), moves.stream())
                .toList()) {
            Xa mover = move.byFirst() ? first : second;
            if (move.flags() == TMSUSPEND || move.flags() == TMSUCCESS) {
                mover.resource().end(xid, move.flags());
            } else {
                mover.resource().start(xid, move.flags());
                sent.add(BranchId.of(xid) + " " + move);
                mover.send(REPLIES, sent.get(sent.size() - 1));
            }
        }
        return sent;
    }

    private static List<List<Move>> orders() {
        List<List<Move>> orders = new ArrayList<>();
        for (List<Integer> first : COURSES) {
            for (List<Integer> second : COURSES) {
                interleave(
                        List.of(),
                        first,
                        Stream.concat(Stream.of(TMJOIN), second.stream()).toList(),
                        orders);
            }
        }
        return orders;
    }

    private static void interleave(List<Move> made, List<Integer> first, List<Integer> second, List<List<Move>> into) {
        if (first.isEmpty() && second.isEmpty()) {
            into.add(made);
        }
        if (!first.isEmpty()) {
            interleave(plus(made, new Move(true, first.get(0))), first.subList(1, first.size()), second, into);
        }
        if (!second.isEmpty()) {
            interleave(plus(made, new Move(false, second.get(0))), first, second.subList(1, second.size()), into);
        }
    }

    private static List<Move> plus(List<Move> moves, Move last) {
        return Stream.concat(moves.stream(), Stream.of(last)).toList();
    }
}
