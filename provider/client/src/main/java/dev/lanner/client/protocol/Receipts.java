package dev.lanner.client.protocol;

import dev.lanner.core.wire.ConsumerOperation;
import java.util.concurrent.TimeUnit;

/** Tells the queue manager which of a consumer's deliveries the application has used. */
final class Receipts {
    private static final int RUN_MAX = 256;
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final int consumer;
    private final SessionState session;
    private final Commands commands;
    private final Alarms.Alarm backstop;
    private long used;
    private long reported;
    private long claimed;
    private boolean listed;

    Receipts(int consumer, SessionState session) {
        this.consumer = consumer;
        this.session = session;
        this.commands = session.commands;
        this.backstop = session.connection.alarms().create(this::report);
    }

    /** The last delivery that the application has used. */
    long used() {
        return used;
    }

    /** Claims a run of express messages for a fast consumer, so that each needs no write of its own. */
    void beforeHandOver(Lease lease, int window) {
        int run = Math.min(RUN_MAX, window / 2);
        if (session.mode() == AcknowledgeMode.AUTOMATIC && lease.number() > claimed && run > 2 && lease.express()) {
            reportUsed();
            claim(used + run);
            list();
        }
    }

    void use(Lease lease) {
        used = lease.number();
        list();
        if (session.mode().needsCommit()) {
            return;
        }
        boolean mayWait =
                session.mode() == AcknowledgeMode.LAZY ? used - reported < RUN_MAX : used <= claimed && lease.express();
        if (mayWait) {
            backstop.setIfIdle(BATCH_NANOS);
        } else {
            report();
        }
    }

    /** Makes an automatic consumer's delivery subject to the next rollback. */
    void fail(Lease lease) {
        report();
        used = lease.number();
        reported = used;
        commands.tell(new ConsumerOperation.Handed(consumer, used), RequestOutbox.AT_ONCE);
    }

    /** Also withdraws the claim, so that a consumer that has paused puts no express messages at risk. */
    void report() {
        reportUsed();
        if (claimed > used) {
            claim(used);
        }
    }

    /** For the session, which has taken it off its list. */
    void reportListed() {
        listed = false;
        report();
    }

    void reset() {
        used = 0;
        reported = 0;
        claimed = 0;
    }

    private void list() {
        if (!listed) {
            listed = true;
            session.unreported.add(this);
        }
    }

    private void reportUsed() {
        if (used > reported) {
            reported = used;
            if (session.mode().needsCommit()) {
                // It settles nothing, and only has to come before the command that it is reported for.
                commands.tell(new ConsumerOperation.Handed(consumer, used), RequestOutbox.AT_LEISURE);
            } else {
                commands.tell(new ConsumerOperation.Acknowledge(consumer, used), RequestOutbox.AT_ONCE);
            }
        }
    }

    private void claim(long through) {
        claimed = through;
        commands.tell(new ConsumerOperation.Claim(consumer, through), RequestOutbox.AT_ONCE);
    }
}
