package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Whom a slow flush is told to wait for. */
class BusySessionsTest {
    private final Rig rig = new Rig();
    private final WireClient first = rig.client().create("q");
    private final WireClient second = rig.client();

    @Test
    void sessionsThatKeepSendingAreExpectedUntilEachIsBack() {
        shareAFlush(first, second);
        shareAFlush(first, second);
        assertThat(rig.engine.expectedBack()).isEqualTo(2);

        post(first);
        post(first);
        assertThat(rig.engine.expectedBack()).isEqualTo(1);

        post(second);
        assertThat(rig.engine.expectedBack()).isZero();
    }

    @Test
    void sessionThatSendsNowAndThenIsNotExpected() {
        shareAFlush(first, second);
        shareAFlush(first);
        shareAFlush(first, second);

        assertThat(rig.engine.expectedBack()).isEqualTo(1);
    }

    /** As in request and reply, where each needs the other's flush before it goes on. */
    @Test
    void sessionsThatTakeTurnsAreNotExpected() {
        shareAFlush(second);
        for (int i = 0; i < 3; i++) {
            shareAFlush(first);
            assertThat(rig.engine.expectedBack()).isZero();
            shareAFlush(second);
            assertThat(rig.engine.expectedBack()).isZero();
        }
    }

    private void shareAFlush(WireClient... senders) {
        for (WireClient sender : senders) {
            post(sender);
        }
        rig.flush();
    }

    private void post(WireClient sender) {
        sender.post("q", Letter.of("a"), false);
        rig.engine.endTurn();
    }
}
