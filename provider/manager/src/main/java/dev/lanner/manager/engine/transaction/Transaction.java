package dev.lanner.manager.engine.transaction;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.delivery.Lease;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Permit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends and receives that take effect together. Bodies go to the journal as they come; the commit adds only entries. */
public final class Transaction {
    /** A longer list is not used again, or every session would keep the array of its largest transaction. */
    private static final int SENDS_KEPT_ROOM_FOR = 128;

    private final Holdings received;
    private final int messagesMax;
    private final Queues queues;
    private final World world;
    private List<Send> sends = new ArrayList<>();
    /** The rights that its sends relied on, which must still hold at the commit. */
    private final Set<Claim> claims = new LinkedHashSet<>();

    private int sendCalls;
    private long parts;
    private long bytes;
    private @Nullable LannerException doom;

    /** Of the copies of one message, only the first counts against an allowance. */
    private record Send(
            Queue queue, Message message, @Nullable Allowance allowance) {
        /** A subscription that ends before the commit just misses the message. */
        boolean isMoot() {
            return queue.isDeleted() && queue.feed() != null;
        }
    }

    private record Claim(Permit permit, Queue queue) {}

    public Transaction(Holdings received, int messagesMax, Queues queues, World world) {
        this.queues = queues;
        this.received = received;
        this.messagesMax = messagesMax;
        this.world = world;
    }

    /** How many sends the client has made, however many queues each went to. */
    public int sends() {
        return sendCalls;
    }

    public int copies() {
        return sends.size();
    }

    public boolean isEmpty() {
        return sends.isEmpty() && received.size() == 0;
    }

    /** How many more bytes it sends than it receives. */
    public long growth() {
        return bytes - received.bytes();
    }

    /** Why it cannot commit, or null. */
    public @Nullable LannerException doom() {
        return doom;
    }

    public void checkRoomFor(int moreParts) {
        checkWithinLimit(moreParts);
        if (!world.room().isLeftBeside(sends.size())) {
            throw world.room().full(ErrorCode.TRANSACTION_TOO_LARGE, "There is no room for its sends");
        }
    }

    public void reliesOn(Permit permit, Queue queue) {
        if (permit.stamp().isAuthenticated()) {
            claims.add(new Claim(permit, queue));
        }
    }

    /** Takes one send, with a copy for each queue. */
    public void add(List<Queue> targets, Message[] copies, Allowance allowance) {
        sendCalls++;
        for (int i = 0; i < copies.length; i++) {
            add(targets.get(i), copies[i], i == 0 ? allowance : null);
        }
    }

    private void add(Queue queue, Message message, @Nullable Allowance allowance) {
        if (allowance != null) {
            allowance.spend(message.bytes());
        }
        if (world.memory().shouldShedPinnedBytes()) {
            message.shedHead(world.recorder());
        }
        world.memory().pin(1, message.headBytes());
        queue.family().countOpenSend(1);
        sends.add(new Send(queue, message, allowance));
        parts += message.parts() + (message.hasWishes() ? 2 : 0);
        bytes += message.bytes();
    }

    /** Frees the sends so far, and keeps the first cause for the commit. */
    public void doom(LannerException cause) {
        LannerException first = doom == null ? cause : doom;
        discardSends();
        doom = first;
    }

    /** Throws what stands in the way of a commit. */
    public void check() {
        if (doom != null) {
            throw doom;
        }
        checkWithinLimit(received.size() * 4L + parts <= messagesMax ? 0 : entriesOfReceives());
        boolean limited = false;
        for (Send send : sends) {
            if (send.queue().isDeleted() && !send.isMoot()) {
                String cause = "Queue '%s' was deleted before the commit."
                        .formatted(send.queue().name());
                throw screened(new LannerException(ErrorCode.QUEUE_DELETED, cause), send.queue());
            }
            limited |= queues.quotas().limit(send.queue());
        }
        for (Claim claim : claims) {
            if (!claim.queue().isDeleted()) {
                claim.permit().requireToSend(claim.queue());
            }
        }
        if (limited) {
            checkQuotas();
        }
        if (world.recorder().isDiskFull() && bytes > freedBytes()) {
            throw world.recorder().diskFull();
        }
    }

    /** The action makes any other change that belongs in the same record. */
    public void commit(Runnable alongside) {
        world.recorder().closeIfLarge();
        handOverSends(queues.outcomes()::sent);
        received.settleAll(lease -> queues.outcomes().received(lease.queue(), lease.message()));
        alongside.run();
        reset();
        queues.outcomes().publishAfter(world.recorder().position());
    }

    /** Each received message is charged an attempt. */
    public void rollBack() {
        discardSends();
        received.failAll();
    }

    /** Hands all the work over, without closing the record. */
    void prepare(InDoubt into) {
        handOverSends(into::addSent);
        received.settleAll(lease -> into.addReceived(lease.queue(), lease.message()));
        reset();
    }

    public Holdings received() {
        return received;
    }

    /** Bodies are abandoned last, which frees only those that no other copy has named. */
    private void handOverSends(BiConsumer<Queue, Message> taker) {
        markBoundaries();
        for (Send send : sends) {
            unpin(send);
            if (!send.isMoot()) {
                taker.accept(send.queue(), send.message());
            }
        }
        for (Send send : sends) {
            if (send.isMoot()) {
                send.message().abandon(world.recorder());
            }
        }
    }

    /** First and last count for each queue apart. */
    private void markBoundaries() {
        if (sends.isEmpty()) {
            return;
        }
        long number = world.counters().nextSequence();
        Map<Queue, Message> last = new HashMap<>();
        for (Send send : sends) {
            if (send.queue().properties().kind() == QueueProperties.Kind.NON_TRANSACTIONAL) {
                continue; // Only a batch gets here, and it shows no transaction to a queue that has none.
            }
            boolean first = last.put(send.queue(), send.message()) == null;
            send.message().sentInTransaction(number, first, false);
        }
        last.values().forEach(message -> message.sentInTransaction(number, false, true));
    }

    /** What it takes out of a queue makes room for what it sends there. */
    private void checkQuotas() {
        queues.quotas().checkMachine(bytes - freedBytes());
        Map<Queue, Long> sent = new LinkedHashMap<>();
        sends.stream()
                .filter(send -> !send.isMoot())
                .forEach(send -> sent.merge(send.queue(), (long) send.message().bytes(), Long::sum));
        Map<Queue, Long> taken = new HashMap<>();
        counted()
                .filter(lease ->
                        !lease.queue().name().isJournal() && !lease.message().movesAtCommit())
                .forEach(lease -> taken.merge(
                        lease.queue().family().main(), (long) lease.message().bytes(), Long::sum));
        sent.forEach((queue, size) -> {
            try {
                queues.quotas().checkQueue(queue, size, taken.getOrDefault(queue, 0L));
            } catch (LannerException refusal) {
                throw screened(refusal, queue);
            }
        });
    }

    private LannerException screened(LannerException refusal, Queue target) {
        boolean named = claims.stream().anyMatch(claim -> claim.queue().equals(target));
        return named || claims.isEmpty()
                ? refusal
                : claims.iterator().next().permit().screened(refusal, target);
    }

    private long freedBytes() {
        return counted()
                .filter(lease -> !lease.message().outlastsReceive(lease.queue()))
                .mapToLong(lease -> lease.message().bytes())
                .sum();
    }

    /** A purge has already given back the room of those that it found held. */
    private Stream<Lease> counted() {
        return received.leases().filter(lease -> lease.queue().owns(lease.message()));
    }

    private int entriesOfReceives() {
        return received.leases()
                .mapToInt(lease -> lease.message().entriesOnReceive(lease.queue()))
                .sum();
    }

    private void discardSends() {
        for (Send send : sends) {
            unpin(send);
            send.message().abandon(world.recorder());
        }
        reset();
    }

    private void checkWithinLimit(int moreParts) {
        if (parts + received.size() + moreParts > messagesMax) {
            throw tooLarge();
        }
    }

    LannerException tooLarge() {
        return new LannerException(
                ErrorCode.TRANSACTION_TOO_LARGE,
                "This transaction may send and receive %d messages in all, counting each 256 KiB of a large one, and each receipt, journal copy or copy for a subscriber. Commit more often."
                        .formatted(messagesMax));
    }

    private void unpin(Send send) {
        if (send.allowance() != null) {
            send.allowance().spend(-send.message().bytes());
        }
        world.memory().pin(-1, -send.message().headBytes());
        send.queue().family().countOpenSend(-1);
    }

    private void reset() {
        if (sends.size() > SENDS_KEPT_ROOM_FOR) {
            sends = new ArrayList<>();
        }
        sends.clear();
        sendCalls = 0;
        claims.clear();
        parts = 0;
        bytes = 0;
        doom = null;
    }
}
