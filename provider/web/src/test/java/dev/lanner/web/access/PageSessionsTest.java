package dev.lanner.web.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Login;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PageSessionsTest {
    private static final Login ANN = new Login("ann", "secret");

    private final AtomicLong nanos = new AtomicLong();
    private final PageSessions sessions = new PageSessions(nanos::get);

    private static final class Link implements PageSessions.Anchor {
        private final Login login;
        private boolean ended;
        private int releases;

        Link(Login login) {
            this.login = login;
        }

        @Override
        public Login login() {
            return login;
        }

        @Override
        public boolean hasEnded() {
            return ended;
        }

        @Override
        public void release() {
            releases++;
        }
    }

    @Test
    void sessionEndsWithItsLinkAndReleasesItOnce() {
        var link = new Link(ANN);
        String token = sessions.start(link);

        link.ended = true;

        assertThat(sessions.use(token)).isNull();
        sessions.sweep();
        assertThat(link.releases).isEqualTo(1);
        sessions.end(token);
        assertThat(link.releases).isEqualTo(1);
    }

    @Test
    void sessionEndsWhenIdle() {
        String token = sessions.start(new Link(ANN));

        nanos.addAndGet(PageSessions.IDLE_MAX.toNanos());
        assertThat(sessions.use(token)).isEqualTo(ANN);
        nanos.addAndGet(PageSessions.IDLE_MAX.toNanos() + 1);
        assertThat(sessions.use(token)).isNull();
    }

    @Test
    void sessionInUseStillEndsWithAge() {
        String token = sessions.start(new Link(ANN));

        while (nanos.addAndGet(PageSessions.IDLE_MAX.toNanos()) <= PageSessions.AGE_MAX.toNanos()) {
            assertThat(sessions.use(token)).isEqualTo(ANN);
        }
        assertThat(sessions.use(token)).isNull();
    }

    @Test
    void userWithTooManySessionsLosesOnlyTheirOwn() {
        String anns = sessions.start(new Link(ANN));
        String bobsFirst = sessions.start(new Link(new Login("bob", "secret")));

        for (int more = 0; more < PageSessions.SESSIONS_MAX; more++) {
            nanos.incrementAndGet();
            sessions.start(new Link(new Login("bob", "secret")));
        }

        assertThat(sessions.use(anns)).isEqualTo(ANN);
        assertThat(sessions.use(bobsFirst)).isNull();
    }
}
