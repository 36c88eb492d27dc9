package dev.lanner.manager.engine.security;

import dev.lanner.core.name.Quoted;
import dev.lanner.manager.engine.base.Time;
import java.util.HashMap;
import java.util.Map;

/** Words the audit log. Every value is quoted and escaped, so that no user's text can pass for a line or a field. */
final class AuditTrail {
    /** A client that connects for each message must not push everything else out of the log. */
    private static final long SAME_LOGIN_MILLIS = 60_000;

    private static final int LOGINS_REMEMBERED = 10_000;
    private static final int REFUSALS_PER_MINUTE = 100;

    private final Audit audit;
    private final Time time;
    private final Map<String, Long> recordedAt = new HashMap<>();
    private final Map<Long, Ration> refusalsByUser = new HashMap<>();

    AuditTrail(Audit audit, Time time) {
        this.audit = audit;
        this.time = time;
    }

    void loggedIn(String user, Entrance entrance, boolean byPassword) {
        recordUnlessRecent(line("login", user, entrance, "by", byPassword ? "password" : "certificate"));
    }

    /** New guesses come slowly, and each gets a line. Other refusals cost their client nothing. */
    void loginRefused(String user, Entrance entrance, String cause, boolean newGuess) {
        String line = line("login-refused", user, entrance, "cause", cause);
        if (newGuess) {
            audit.record(line);
        } else {
            recordUnlessRecent(line);
        }
    }

    /** Refusals take no right, so each user has a ration of them. */
    void refused(long userId, String user, Entrance entrance, Object... details) {
        long skipped = refusalsByUser
                .computeIfAbsent(userId, id -> new Ration(REFUSALS_PER_MINUTE))
                .take(time.now());
        if (skipped >= 0) {
            audit.record(
                    line("refused", user, entrance, details) + (skipped == 0 ? "" : " unlogged='" + skipped + "'"));
        }
    }

    private void recordUnlessRecent(String line) {
        Long last = recordedAt.get(line);
        if (last == null || time.now() - last >= SAME_LOGIN_MILLIS) {
            if (recordedAt.size() >= LOGINS_REMEMBERED) {
                recordedAt.clear();
            }
            recordedAt.put(line, time.now());
            audit.record(line);
        }
    }

    /** The details are names and values in turn. */
    void record(String event, String user, Entrance entrance, Object... details) {
        audit.record(line(event, user, entrance, details));
    }

    private static String line(String event, String user, Entrance entrance, Object... details) {
        var line = new StringBuilder(event)
                .append(" user=")
                .append(quoted(user))
                .append(" from=")
                .append(quoted(entrance.address()));
        for (int i = 0; i < details.length; i += 2) {
            line.append(' ').append(details[i]).append('=').append(quoted(details[i + 1].toString()));
        }
        return line.toString();
    }

    private static String quoted(String text) {
        String shown = Quoted.of(text.replace("\\", "\\\\"));
        return "'" + shown.substring(1, shown.length() - 1).replace("'", "\\'") + "'";
    }
}
