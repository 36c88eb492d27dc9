package dev.lanner.web.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Login;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PageSessionsTest {
    private static final Login ANN = new Login("ann", "secret");

    private final AtomicLong nanos = new AtomicLong();
    private final PageSessions sessions = new PageSessions(nanos::get);

    @Test
    void sessionEndsWhenIdle() {
        String token = sessions.start(ANN);

        nanos.addAndGet(PageSessions.IDLE_MAX.toNanos());
        assertThat(sessions.use(token)).isEqualTo(ANN);
        nanos.addAndGet(PageSessions.IDLE_MAX.toNanos() + 1);
        assertThat(sessions.use(token)).isNull();
    }

    @Test
    void sessionInUseStillEndsWithAge() {
        String token = sessions.start(ANN);

        while (nanos.addAndGet(PageSessions.IDLE_MAX.toNanos()) <= PageSessions.AGE_MAX.toNanos()) {
            assertThat(sessions.use(token)).isEqualTo(ANN);
        }
        assertThat(sessions.use(token)).isNull();
    }

    @Test
    void userWithTooManySessionsLosesOnlyTheirOwn() {
        String anns = sessions.start(ANN);
        String bobsFirst = sessions.start(new Login("bob", "secret"));

        for (int more = 0; more < PageSessions.SESSIONS_MAX; more++) {
            nanos.incrementAndGet();
            sessions.start(new Login("bob", "secret"));
        }

        assertThat(sessions.use(anns)).isEqualTo(ANN);
        assertThat(sessions.use(bobsFirst)).isNull();
    }
}
