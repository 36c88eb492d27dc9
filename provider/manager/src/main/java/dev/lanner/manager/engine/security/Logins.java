package dev.lanner.manager.engine.security;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.engine.base.Time;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides who a link is. Attempts for one user from one address take turns, and each failure doubles the wait for the
 * next. A right password waits too, or a guesser could tell it from a wrong one by not waiting. A password that has
 * failed before is no new guess and adds no wait, so that clients that retry with an old one do not keep out the new.
 */
public final class Logins {
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long PAUSE_MILLIS_MAX = 3_200;
    private static final long FORGIVE_MILLIS = Duration.ofMinutes(10).toMillis();

    private static final int FAILURES_REMEMBERED = 16;
    private static final String WRONG = "The user name or the password is wrong.";

    private final Security security;
    private final Time time;
    private final Executor slowWork;
    private final Executor inbox;
    private final Map<Source, Turnstile> turnstiles = new HashMap<>();

    /** A link that has said hello. */
    public interface Applicant {
        boolean isWaiting();

        void admit(Permit permit);

        void dismiss(LannerException cause);
    }

    /** All the names that are no user's count as one, so that inventing them gains nothing. */
    private record Source(String address, long user) {}

    private record Attempt(Login login, Permit permit, Applicant applicant) {}

    /** @param inbox brings a hash's result back from the slow work to the engine */
    public Logins(Security security, Time time, Executor slowWork, Executor inbox) {
        this.security = security;
        this.time = time;
        this.slowWork = slowWork;
        this.inbox = inbox;
    }

    /** Admits or dismisses the applicant, now or in a later turn. */
    public void attempt(Login login, Entrance entrance, UUID client, Applicant applicant) {
        var attempt = new Attempt(login, new Permit(security, entrance, client, login), applicant);
        String certified = entrance.certifiedUser();
        if (!entrance.loopback() && !(entrance.encrypted() && security.hasUsers())) {
            refuse(attempt, null, "Off loopback, the queue manager serves only users, and only over TLS.");
        } else if (attempt.permit().lapse() == null) {
            applicant.admit(attempt.permit());
        } else if (certified != null && login.password().isEmpty()) {
            Principal user = security.accounts.userOrNull(certified);
            if (user != null && (login.isNone() || user.equals(security.accounts.userOrNull(login.user())))) {
                admit(attempt, user, false);
            } else {
                refuse(
                        attempt,
                        user,
                        "The client certificate is for %s, which is %s."
                                .formatted(
                                        Quoted.of(certified),
                                        user == null ? "not a user" : "not the user that was given"));
            }
        } else if (login.isNone()) {
            refuse(attempt, null, "The queue manager has users, so give a user name and a password.");
        } else {
            Principal user = security.accounts.userOrNull(login.user());
            turnstiles
                    .computeIfAbsent(
                            new Source(entrance.origin(), user == null ? Principal.NOBODY : user.id), Turnstile::new)
                    .join(attempt);
        }
    }

    private void admit(Attempt attempt, Principal user, boolean byPassword) {
        attempt.permit().become(user, byPassword);
        security.trail.loggedIn(user.name, attempt.permit().entrance(), byPassword);
        attempt.applicant().admit(attempt.permit());
    }

    private void refuse(Attempt attempt, @Nullable Principal user, String cause) {
        refuse(attempt, user, cause, false);
    }

    /** A name that is no user's stays out of the log, because it may be a password typed in the wrong place. */
    private void refuse(Attempt attempt, @Nullable Principal user, String cause, boolean newGuess) {
        security.trail.loginRefused(
                user == null ? "" : user.name, attempt.permit().entrance(), cause, newGuess);
        attempt.applicant().dismiss(new LannerException(ErrorCode.LOGIN_REFUSED, "The login was refused. " + cause));
    }

    private final class Turnstile {
        private final Source source;
        private final Deque<Attempt> waiting = new ArrayDeque<>();
        private final Deque<byte[]> failures = new ArrayDeque<>();
        private final Time.Alarm alarm;
        private boolean checking;
        private long pauseMillis;
        private long failedAt;

        // The alarm calls this turnstile only later.
        @SuppressWarnings("NullAway")
        Turnstile(Source source) {
            this.source = source;
            alarm = time.alarm(this::advance);
        }

        void join(Attempt attempt) {
            waiting.removeIf(earlier -> !earlier.applicant().isWaiting());
            waiting.add(attempt);
            advance();
        }

        private void advance() {
            while (!checking && !waiting.isEmpty() && time.now() >= failedAt + pauseMillis) {
                Attempt next = waiting.remove();
                if (next.applicant().isWaiting()) {
                    check(next);
                }
            }
            if (checking) {
                return;
            }
            if (!waiting.isEmpty()) {
                alarm.ringBy(failedAt + pauseMillis);
            } else if (pauseMillis > 0 && time.now() < failedAt + FORGIVE_MILLIS) {
                alarm.ringBy(failedAt + FORGIVE_MILLIS);
            } else {
                alarm.cancel();
                turnstiles.remove(source);
            }
        }

        @SuppressWarnings("ReferenceEquality") // Setting a password makes a new hash, even for the same text.
        private void check(Attempt attempt) {
            Principal user = security.accounts.withId(source.user());
            PasswordHash hash = user == null ? PasswordHash.NONE : user.password;
            String password = attempt.login().password();
            byte[] fingerprint = hash.fingerprint(password);
            if (user != null && MessageDigest.isEqual(user.verified, fingerprint)) {
                admit(attempt, user, true);
                return;
            }
            // With the name, because all the names that are no user's share this turnstile.
            byte[] guess = hash.fingerprint(attempt.login().user() + "\0" + password);
            if (failures.stream().anyMatch(failure -> MessageDigest.isEqual(failure, guess))) {
                refuse(attempt, user, WRONG, false);
                return;
            }
            checking = true;
            slowWork.execute(() -> {
                boolean matches = hash.matches(password);
                inbox.execute(() -> {
                    if (matches && user != null && user.password == hash && security.accounts.withId(user.id) != null) {
                        user.verified = fingerprint;
                        admit(attempt, user, true);
                    } else {
                        failedAt = time.now();
                        pauseMillis = Math.min(PAUSE_MILLIS_MAX, Math.max(FIRST_PAUSE_MILLIS, pauseMillis * 2));
                        failures.addFirst(guess);
                        if (failures.size() > FAILURES_REMEMBERED) {
                            failures.removeLast();
                        }
                        refuse(attempt, user, WRONG, true);
                    }
                    checking = false;
                    advance();
                });
            });
        }
    }
}
