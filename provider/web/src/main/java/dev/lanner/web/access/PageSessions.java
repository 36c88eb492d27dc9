package dev.lanner.web.access;

import dev.lanner.core.wire.Login;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tokens that stand for logins, so that a page need not keep a password. Each ends with the link that its login made. */
final class PageSessions {
    static final int SESSIONS_MAX = 1000;
    static final Duration IDLE_MAX = Duration.ofMinutes(30);
    static final Duration AGE_MAX = Duration.ofHours(12);

    private final LongSupplier nanoTime;
    private final Map<String, Session> byDigest = new HashMap<>();

    /** The retained connection of a session's login. Its password alone would work again once it was set again. */
    interface Anchor {
        Login login();

        boolean hasEnded();

        void release();
    }

    private record Session(Anchor anchor, long startedNanos, long usedNanos) {
        Login login() {
            return anchor.login();
        }
    }

    PageSessions(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** When there are too many, the user with the most loses the one that has been idle longest. */
    synchronized String start(Anchor anchor) {
        if (byDigest.size() >= SESSIONS_MAX) {
            Map<String, Long> counts = byDigest.values().stream()
                    .collect(Collectors.groupingBy(session -> session.login().user(), Collectors.counting()));
            byDigest.entrySet().stream()
                    .min(Map.Entry.comparingByValue(Comparator.<Session>comparingLong(session ->
                                    -counts.getOrDefault(session.login().user(), 0L))
                            .thenComparingLong(Session::usedNanos)))
                    .ifPresent(idlest -> remove(idlest.getKey()));
        }
        String token = Tokens.fresh();
        long now = nanoTime.getAsLong();
        byDigest.put(Tokens.digest(token), new Session(anchor, now, now));
        return token;
    }

    synchronized @Nullable Login use(String token) {
        String digest = Tokens.digest(token);
        Session session = byDigest.get(digest);
        if (session == null || isOver(session)) {
            return null;
        }
        byDigest.put(digest, new Session(session.anchor(), session.startedNanos(), nanoTime.getAsLong()));
        return session.login();
    }

    synchronized void end(String token) {
        remove(Tokens.digest(token));
    }

    synchronized void sweep() {
        Map.copyOf(byDigest).forEach((digest, session) -> {
            if (isOver(session)) {
                remove(digest);
            }
        });
    }

    synchronized void endAll() {
        List.copyOf(byDigest.keySet()).forEach(this::remove);
    }

    private void remove(String digest) {
        Session session = byDigest.remove(digest);
        if (session != null) {
            session.anchor().release();
        }
    }

    private boolean isOver(Session session) {
        long now = nanoTime.getAsLong();
        return session.anchor().hasEnded()
                || now - session.usedNanos() > IDLE_MAX.toNanos()
                || now - session.startedNanos() > AGE_MAX.toNanos();
    }
}
