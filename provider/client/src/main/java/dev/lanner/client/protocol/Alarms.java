package dev.lanner.client.protocol;

import java.util.PriorityQueue;
import java.util.function.LongSupplier;

/** A connection's timers. Somebody calls {@link #ringDue} when told that one is due. */
public final class Alarms {
    private final LongSupplier clock;
    private final Runnable onEarlier;
    private final PriorityQueue<Alarm> pending = new PriorityQueue<>((a, b) -> Long.signum(a.dueNanos - b.dueNanos));

    /** {@code onEarlier} runs when the next alarm has become an earlier one. */
    public Alarms(LongSupplier clock, Runnable onEarlier) {
        this.clock = clock;
        this.onEarlier = onEarlier;
    }

    public long nowNanos() {
        return clock.getAsLong();
    }

    public Alarm create(Runnable action) {
        return new Alarm(action);
    }

    public void ringDue() {
        while (nanosToNext() <= 0) {
            Alarm alarm = pending.remove();
            alarm.set = false;
            alarm.action.run();
        }
    }

    public long nanosToNext() {
        Alarm next = pending.peek();
        return next == null ? Long.MAX_VALUE : next.dueNanos - nowNanos();
    }

    /** An action that runs once each time that it is set. It cannot be cancelled, so it checks that it is needed. */
    public final class Alarm {
        private final Runnable action;
        private boolean set;
        private long dueNanos;

        private Alarm(Runnable action) {
            this.action = action;
        }

        /** Does nothing if the alarm is set, which is cheap enough to do for each message. */
        public void setIfIdle(long delayNanos) {
            if (!set) {
                ringWithin(delayNanos);
            }
        }

        public void ringWithin(long delayNanos) {
            long due = nowNanos() + delayNanos;
            if (set) {
                if (dueNanos - due <= 0) {
                    return;
                }
                pending.remove(this);
            }
            set = true;
            dueNanos = due;
            pending.add(this);
            if (pending.peek() == this) {
                onEarlier.run();
            }
        }
    }
}
