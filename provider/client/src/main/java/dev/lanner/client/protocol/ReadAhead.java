package dev.lanner.client.protocol;

import dev.lanner.core.wire.ConsumerOperation;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A consumer's deliveries that the application has not taken yet, and the credit and need that bring more. */
final class ReadAhead {
    private static final int BYTES_MAX = 2 * 1024 * 1024;

    private final int consumer;
    private final Commands commands;
    private final Deque<Lease> leases = new ArrayDeque<>();
    private int bytes;
    private long received;
    private int credit;
    private int creditBytes;
    private ConsumerOperation.Need need = ConsumerOperation.Need.NONE;
    private boolean foundEmpty;
    private boolean lastCameAlone;

    /** Deliveries may be on their way under credit that has since been withdrawn. */
    private boolean creditWasCut;

    ReadAhead(int consumer, Commands commands) {
        this.consumer = consumer;
        this.commands = commands;
    }

    void add(Lease lease, boolean alone) {
        leases.add(lease);
        bytes += lease.bytes();
        received = lease.number();
        credit = Math.max(0, credit - 1);
        creditBytes = Math.max(0, creditBytes - lease.bytes());
        need = ConsumerOperation.Need.NONE;
        lastCameAlone = alone || lease.message().deliveryCount() > 1;
    }

    @Nullable
    Lease poll() {
        Lease lease = leases.poll();
        if (lease != null) {
            bytes -= lease.bytes();
        }
        return lease;
    }

    boolean isEmpty() {
        return leases.isEmpty();
    }

    /** Whether it has deliveries, or may get some. */
    boolean isActive() {
        return !leases.isEmpty() || credit > 0 || creditWasCut || hasNeed();
    }

    /** Whether the next message comes unasked. What follows a redelivery may not, in case that one is fatal. */
    boolean isFlowing() {
        return credit > 0 && creditBytes > 0 && !lastCameAlone;
    }

    void ask(ConsumerOperation.Need wanted, int window) {
        if (need != wanted) {
            need = wanted;
            foundEmpty = false;
            demand(window);
        }
    }

    void empty() {
        if (need == ConsumerOperation.Need.NOW) {
            need = ConsumerOperation.Need.NONE;
            foundEmpty = true;
        }
    }

    /** Whether the queue manager has said that it has nothing. */
    boolean foundEmpty() {
        return foundEmpty;
    }

    void forgetEmpty() {
        foundEmpty = false;
    }

    boolean hasNeed() {
        return need != ConsumerOperation.Need.NONE;
    }

    /** Renews the credit once half is used, and cuts it when the window has shrunk well below it. */
    void adjust(int window) {
        boolean runningLow = leases.size() + credit <= window / 2 || bytes + creditBytes <= BYTES_MAX / 2;
        if ((runningLow && leases.size() < window) || credit > 2 * window) {
            demand(window);
        }
    }

    /** Starts again with nothing, and expects delivery {@code kept + 1} next. */
    void reset(long kept) {
        leases.clear();
        bytes = 0;
        received = kept;
        creditWasCut = false;
        credit = 0;
        creditBytes = 0;
        need = ConsumerOperation.Need.NONE;
        foundEmpty = false;
    }

    private void demand(int window) {
        int wanted = Math.max(0, window - leases.size());
        creditWasCut |= wanted < credit;
        credit = wanted;
        creditBytes = Math.max(0, BYTES_MAX - bytes);
        commands.tell(
                new ConsumerOperation.Demand(consumer, received, credit, creditBytes, need), RequestOutbox.AT_ONCE);
    }
}
