package dev.lanner.web.access;

import dev.lanner.core.wire.Login;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tokens that stand for logins, so that a page need not keep a password. They end with the process. */
final class PageSessions {
    static final int SESSIONS_MAX = 1000;
    static final Duration IDLE_MAX = Duration.ofMinutes(30);
    static final Duration AGE_MAX = Duration.ofHours(12);

    private final LongSupplier nanoTime;
    private final Map<String, Session> byDigest = new HashMap<>();

    private record Session(Login login, long startedNanos, long usedNanos) {}

    PageSessions(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** When there are too many, the user with the most loses the one that has been idle longest. */
    synchronized String start(Login login) {
        if (byDigest.size() >= SESSIONS_MAX) {
            Map<String, Long> counts = byDigest.values().stream()
                    .collect(Collectors.groupingBy(session -> session.login().user(), Collectors.counting()));
            byDigest.entrySet().stream()
                    .min(Map.Entry.comparingByValue(Comparator.<Session>comparingLong(session ->
                                    -counts.getOrDefault(session.login().user(), 0L))
                            .thenComparingLong(Session::usedNanos)))
                    .ifPresent(idlest -> byDigest.remove(idlest.getKey()));
        }
        String token = Tokens.fresh();
        long now = nanoTime.getAsLong();
        byDigest.put(Tokens.digest(token), new Session(login, now, now));
        return token;
    }

    synchronized @Nullable Login use(String token) {
        Session session = byDigest.computeIfPresent(
                Tokens.digest(token),
                (digest, old) ->
                        isOver(old) ? null : new Session(old.login(), old.startedNanos(), nanoTime.getAsLong()));
        return session == null ? null : session.login();
    }

    synchronized void end(String token) {
        byDigest.remove(Tokens.digest(token));
    }

    synchronized void sweep() {
        byDigest.values().removeIf(this::isOver);
    }

    private boolean isOver(Session session) {
        long now = nanoTime.getAsLong();
        return now - session.usedNanos() > IDLE_MAX.toNanos() || now - session.startedNanos() > AGE_MAX.toNanos();
    }
}
