package dev.lanner.conformance;

import static dev.lanner.conformance.Xa.REPLIES;
import static dev.lanner.conformance.Xa.code;
import static dev.lanner.conformance.Xa.inDoubt;
import static dev.lanner.conformance.Xa.xid;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.BranchId;
import jakarta.jms.JMSException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every call in every state of a branch that has received "a" and sent "re a". */
class XaStateTableTest extends OnEachTransport {
    /** A cell gives the codes that XA allows, and after a colon the next state. Without one, nothing may change. */
    private static final String ASSOCIATIONS = """
            .               START       JOIN      RESUME    SUSPEND      END      FAIL
            UNKNOWN         OK:EMPTY    NOTA      NOTA      NOTA         NOTA     NOTA
            ACTIVE          PROTO|DUPID PROTO     PROTO     OK:SUSPENDED OK:IDLE  OK|RB:DOOMED
            SUSPENDED       DUPID       PROTO     OK:ACTIVE PROTO        OK:IDLE  OK|RB:DOOMED
            IDLE            DUPID       OK:ACTIVE PROTO     PROTO        PROTO    PROTO
            DOOMED          DUPID       RB        RB|PROTO  RB|PROTO     RB|PROTO RB|PROTO
            PREPARED        DUPID       PROTO     PROTO     PROTO        PROTO    PROTO
            FORCED_COMMIT   DUPID       PROTO     PROTO     PROTO        PROTO    PROTO
            FORCED_ROLLBACK DUPID       PROTO     PROTO     PROTO        PROTO    PROTO
            COMMITTED       OK:EMPTY    NOTA      NOTA      NOTA         NOTA     NOTA
            ROLLED_BACK     OK:EMPTY    NOTA      NOTA      NOTA         NOTA     NOTA
            """;

    private static final String COMPLETIONS = """
            .               PREPARE        ONE_PHASE      COMMIT       ROLLBACK          FORGET
            UNKNOWN         NOTA           NOTA           NOTA         NOTA              NOTA
            ACTIVE          PROTO          PROTO          PROTO        OK:ROLLED_BACK    NOTA|PROTO
            SUSPENDED       PROTO          PROTO          PROTO        OK:ROLLED_BACK    NOTA|PROTO
            IDLE            OK:PREPARED    OK:COMMITTED   PROTO        OK:ROLLED_BACK    NOTA|PROTO
            DOOMED          RB:ROLLED_BACK RB:ROLLED_BACK PROTO        OK|RB:ROLLED_BACK NOTA|PROTO
            PREPARED        PROTO          PROTO          OK:COMMITTED OK:ROLLED_BACK    NOTA|PROTO
            FORCED_COMMIT   PROTO          PROTO|HEURCOM  HEURCOM      HEURCOM           OK:COMMITTED
            FORCED_ROLLBACK PROTO          PROTO|HEURRB   HEURRB       HEURRB            OK:ROLLED_BACK
            COMMITTED       NOTA           NOTA           NOTA         NOTA              NOTA
            ROLLED_BACK     NOTA           NOTA           NOTA         NOTA              NOTA
            """;

    private static final Xid X = xid("x");

    private Xa own;

    enum State {
        UNKNOWN,
        /** Active, with no work in it. */
        EMPTY,
        ACTIVE,
        SUSPENDED,
        IDLE,
        DOOMED,
        PREPARED,
        FORCED_COMMIT,
        FORCED_ROLLBACK,
        COMMITTED,
        ROLLED_BACK
    }

    enum Call {
        START,
        JOIN,
        RESUME,
        SUSPEND,
        END,
        FAIL,
        PREPARE,
        ONE_PHASE,
        COMMIT,
        ROLLBACK,
        FORGET;

        String on(XAResource resource, Xid xid) throws Exception {
            return code(() -> {
                switch (this) {
                    case START -> resource.start(xid, TMNOFLAGS);
                    case JOIN -> resource.start(xid, TMJOIN);
                    case RESUME -> resource.start(xid, TMRESUME);
                    case SUSPEND -> resource.end(xid, TMSUSPEND);
                    case END -> resource.end(xid, TMSUCCESS);
                    case FAIL -> resource.end(xid, TMFAIL);
                    case PREPARE -> assertThat(resource.prepare(xid)).isEqualTo(XA_OK);
                    case ONE_PHASE -> resource.commit(xid, true);
                    case COMMIT -> resource.commit(xid, false);
                    case ROLLBACK -> resource.rollback(xid);
                    case FORGET -> resource.forget(xid);
                }
            });
        }
    }

    @BeforeEach
    void sendAnOrder() throws JMSException {
        create("replies");
        send("a");
        own = xa(factory);
    }

    @ParameterizedTest(name = "{1} when {0}")
    @MethodSource({"associations", "completions"})
    void callOnTheBranchsOwnResource(State state, Call call, String cell) throws Exception {
        check(own.resource(), state, call, cell);
    }

    @ParameterizedTest(name = "{1} when {0}")
    @MethodSource("completions")
    void callFromAnotherConnection(State state, Call call, String cell) throws Exception {
        check(xa(factory).resource(), state, call, cell);
    }

    @Test
    void nullOrOversizedXidIsInvalidInEveryCall() throws Exception {
        reach(State.IDLE);
        byte[] tooLong = new byte[65];
        for (Call call : Call.values()) {
            assertThat(call.on(own.resource(), null)).isEqualTo("INVAL");
            assertThat(call.on(own.resource(), new Xa.Id(7, tooLong, new byte[1])))
                    .isEqualTo("INVAL");
            assertThat(call.on(own.resource(), new Xa.Id(7, new byte[1], tooLong)))
                    .isEqualTo("INVAL");
            assertThat(call.on(own.resource(), new Xa.Id(-1, new byte[1], new byte[1])))
                    .isEqualTo("INVAL");
        }
        assertIs(State.IDLE, State.IDLE);
    }

    @Test
    void badFlagsAreInvalid() throws Exception {
        XAResource resource = own.resource();
        for (int flags : List.of(TMSUCCESS, TMFAIL, TMJOIN | TMRESUME, 1)) {
            assertThat(code(() -> resource.start(X, flags))).isEqualTo("INVAL");
        }
        reach(State.ACTIVE);
        for (int flags : List.of(TMNOFLAGS, TMJOIN, TMSUCCESS | TMFAIL, TMSUSPEND | TMFAIL)) {
            assertThat(code(() -> resource.end(X, flags))).isEqualTo("INVAL");
        }
        assertThat(code(() -> resource.recover(TMJOIN))).isEqualTo("INVAL");
        assertIs(State.ACTIVE, State.ACTIVE);
    }

    @Test
    void busyResourceRefusesASecondBranch() throws Exception {
        reach(State.ACTIVE);
        assertThat(Call.START.on(own.resource(), xid("y"))).isEqualTo("PROTO");
        assertThat(Call.PREPARE.on(own.resource(), xid("y"))).isEqualTo("NOTA");
        assertIs(State.ACTIVE, State.ACTIVE);
    }

    /** A start does not wait for the queue manager, so its refusal may come with a later call. */
    @ParameterizedTest
    @ValueSource(strings = {"ACTIVE", "IDLE", "PREPARED"})
    void sameXidStartedOnAnotherConnectionCannotTouchTheFirstBranch(State state) throws Exception {
        reach(state);
        Xa other = xa(factory);
        String result = code(() -> {
            other.resource().start(X, TMNOFLAGS);
            other.send(REPLIES, "intruder");
            other.resource().end(X, TMSUCCESS);
            other.resource().commit(X, true);
        });
        assertThat(result).isIn("DUPID", "RB", "PROTO");
        assertIs(state, state);
    }

    static Stream<Arguments> associations() {
        return cells(ASSOCIATIONS);
    }

    static Stream<Arguments> completions() {
        return cells(COMPLETIONS);
    }

    private static Stream<Arguments> cells(String table) {
        List<String[]> rows = table.lines().map(line -> line.split(" +")).toList();
        return rows.stream()
                .skip(1)
                .flatMap(row -> Stream.iterate(1, column -> column < row.length, column -> column + 1)
                        .map(column -> Arguments.of(row[0], rows.get(0)[column], row[column])));
    }

    private void check(XAResource resource, State state, Call call, String cell) throws Exception {
        String[] codesAndNext = cell.split(":", -1);
        reach(state);
        assertThat(call.on(resource, X)).isIn(Arrays.asList(codesAndNext[0].split("\\|", -1)));
        assertIs(codesAndNext.length == 1 ? state : State.valueOf(codesAndNext[1]), state);
    }

    private void reach(State state) throws Exception {
        switch (state) {
            case UNKNOWN, EMPTY -> {}
            case ACTIVE -> own.answer(X);
            case SUSPENDED -> reach(State.ACTIVE, Call.SUSPEND);
            case IDLE -> reach(State.ACTIVE, Call.END);
            case DOOMED -> reach(State.ACTIVE, Call.FAIL);
            case PREPARED -> reach(State.IDLE, Call.PREPARE);
            case COMMITTED -> reach(State.PREPARED, Call.COMMIT);
            case ROLLED_BACK -> reach(State.PREPARED, Call.ROLLBACK);
            case FORCED_COMMIT -> {
                reach(State.PREPARED);
                admin.forceCommit(BranchId.of(X));
            }
            case FORCED_ROLLBACK -> {
                reach(State.PREPARED);
                admin.forceRollback(BranchId.of(X));
            }
        }
    }

    private void reach(State before, Call call) throws Exception {
        reach(before);
        assertThat(call.on(own.resource(), X)).isIn(call == Call.FAIL ? List.of("OK", "RB") : List.of("OK"));
    }

    /** Proves the state by finishing the branch in the way that this state allows, and looking at the queues. */
    private void assertIs(State state, State earlier) throws Exception {
        boolean listed = state == State.PREPARED || state == State.FORCED_COMMIT || state == State.FORCED_ROLLBACK;
        assertThat(inDoubt(factory.recoveryResource())).isEqualTo(listed ? List.of(BranchId.of(X)) : List.of());
        if (List.of(State.ACTIVE, State.SUSPENDED, State.IDLE, State.PREPARED).contains(state)) {
            assertThat(drainBoth()).as("messages outside the branch").isEmpty();
        }
        switch (state) {
            case EMPTY -> {
                own.resource().end(X, TMSUCCESS);
                assertThat(own.resource().prepare(X)).isEqualTo(XA_RDONLY);
                assertIs(earlier, earlier);
            }
            case SUSPENDED -> assertNext(Call.RESUME, "OK", State.ACTIVE);
            case ACTIVE -> assertNext(Call.END, "OK", State.IDLE);
            case IDLE -> assertNext(Call.PREPARE, "OK", State.PREPARED);
            case DOOMED -> assertNext(Call.PREPARE, "RB", State.ROLLED_BACK);
            case PREPARED -> assertNext(Call.COMMIT, "OK", State.COMMITTED);
            case FORCED_COMMIT -> assertNext(Call.FORGET, "OK", State.COMMITTED);
            case FORCED_ROLLBACK -> assertNext(Call.FORGET, "OK", State.ROLLED_BACK);
            case COMMITTED -> assertThat(drainBoth()).containsExactly("re a");
            case UNKNOWN, ROLLED_BACK -> assertThat(drainBoth()).containsExactly("a");
        }
    }

    private void assertNext(Call call, String code, State next) throws Exception {
        assertThat(call.on(own.resource(), X))
                .as("%s on the way to %s", call, next)
                .isEqualTo(code);
        assertIs(next, next);
    }
}
