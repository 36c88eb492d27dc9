package dev.lanner.manager.engine.base;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.store.Contents;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The engine's own timeline, in milliseconds, and the alarms set on it. It follows the monotonic clock while the
 * engine runs. The wall clock only measures downtime, so setting it neither expires nor releases a message.
 */
public final class Time {
    public static final long NEVER = Long.MAX_VALUE;

    private static final long DRIFT_MILLIS_MAX = 100;

    private final NavigableSet<Alarm> alarms =
            new TreeSet<>(Comparator.<Alarm>comparingLong(alarm -> alarm.due).thenComparingLong(alarm -> alarm.order));
    private final Item item;
    private final long aheadOfMonotonic;
    private final long startedAt;
    private long aheadOfWall;
    private long now;
    private long alarmsMade;

    public Time(Recorder recorder, Contents contents, long monotonicMillis, long wallMillis) {
        item = new Item(recorder, Item.Kind.TIME, this::write);
        now = wallMillis;
        for (Item.Saved saved : Item.Kind.TIME.in(contents)) {
            item.succeed(saved);
            long savedAt = saved.fields().int64();
            now = Math.max(savedAt, wallMillis + saved.fields().int64());
        }
        startedAt = now;
        aheadOfMonotonic = now - monotonicMillis;
        aheadOfWall = now - wallMillis;
        item.save();
    }

    public long now() {
        return now;
    }

    public long uptimeMillis() {
        return now - startedAt;
    }

    /** The wall clock, as of the last comparison. */
    public long wall() {
        return now - aheadOfWall;
    }

    /** So many milliseconds from now, or {@link #NEVER} if that is too far to count. */
    public long after(long millis) {
        return millis >= NEVER - now ? NEVER : now + millis;
    }

    public void advance(long monotonicMillis) {
        now = Math.max(now, monotonicMillis + aheadOfMonotonic);
    }

    /** Records a jump of the wall clock, so that the next start does not take it for downtime. */
    public void compareWithWall(long wallMillis) {
        if (Math.abs(now - wallMillis - aheadOfWall) > DRIFT_MILLIS_MAX) {
            aheadOfWall = now - wallMillis;
            item.save();
        }
    }

    /** Records the present, before which the next run will not start. */
    public void save() {
        item.save();
    }

    public Alarm alarm(Runnable action) {
        return new Alarm(action);
    }

    public long millisToNextAlarm() {
        return alarms.isEmpty() ? NEVER : Math.max(0, alarms.first().due - now);
    }

    public void ringAlarms() {
        while (millisToNextAlarm() == 0) {
            Alarm alarm = alarms.first();
            alarm.cancel();
            alarm.action.run();
        }
    }

    private void write(Encoder out) {
        out.int64(now).int64(aheadOfWall);
    }

    /** An action that runs once each time it is set. */
    public final class Alarm {
        private final Runnable action;
        private final long order = alarmsMade++;
        private long due = NEVER;

        private Alarm(Runnable action) {
            this.action = action;
        }

        /** Rings at this time, unless it is already set to ring sooner. */
        public void ringBy(long time) {
            if (time < due) {
                cancel();
                due = time;
                alarms.add(this);
            }
        }

        public void cancel() {
            if (due != NEVER) {
                alarms.remove(this);
                due = NEVER;
            }
        }
    }
}
