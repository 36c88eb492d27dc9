package dev.lanner.manager.engine;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.delivery.Claims;
import dev.lanner.manager.engine.delivery.Consumer;
import dev.lanner.manager.engine.delivery.Holder;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.delivery.Lease;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Verdict;
import dev.lanner.manager.engine.transaction.Participant;
import dev.lanner.manager.engine.transaction.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's consumers, and the messages that they hold. */
final class Receiving {
    private static final int CONSUMERS_MAX = 10_000;
    private static final int SELECTOR_SHOWN = 512;

    private final Holder session;
    private final Participant participant;
    private final SessionLog log;

    private final Uses uses;
    private final Connection connection;
    private final Services services;
    private final Map<Integer, Consumer> consumers = new LinkedHashMap<>();
    private final Set<Queue> sources = new LinkedHashSet<>();

    Receiving(
            Holder session,
            Participant participant,
            SessionLog log,
            Uses uses,
            Connection connection,
            Services services) {
        this.session = session;
        this.participant = participant;
        this.log = log;
        this.uses = uses;
        this.connection = connection;
        this.services = services;
    }

    void subscribe(ConsumerOperation.Subscribe subscribe) {
        if (consumers.containsKey(subscribe.consumer())) {
            throw Decoder.malformed("consumer " + subscribe.consumer() + " exists already");
        }
        if (consumers.size() >= CONSUMERS_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A session may have %d consumers. Close those that are not in use.".formatted(CONSUMERS_MAX));
        }
        services.dispatchers().checkRoomForConsumer();
        services.world().room().check(connection.allowance().isModest(), "The consumer was not created");
        Membership membership = subscribe.membership();
        Queue queue =
                membership == null ? source(subscribe.queue(), Right.RECEIVE) : subscription(subscribe, membership);
        if (sources.add(queue) && sources.size() > 2 * consumers.size()) {
            sources.removeIf(Queue::isDeleted);
        }
        Consumer consumer = services.dispatchers().subscribe(queue, subscribe, session);
        consumers.put(subscribe.consumer(), consumer);
        takeRoom(consumer, 1);
    }

    private void takeRoom(Consumer consumer, int count) {
        connection.allowance().take(Cost.CONSUMER, count);
        connection
                .allowance()
                .take(Cost.SELECTOR_CHARACTER, count * consumer.selector().length());
    }

    /** A plain subscription is named after its consumer or handle, which finds it again after a lost link. */
    private Queue subscription(ConsumerOperation.Subscribe subscribe, Membership given) {
        Queue topic = Uses.requireTopic(ownIfTemporary(connection.lookup().use(subscribe.queue(), Right.RECEIVE)));
        long handle = subscribe.access().handle();
        Membership membership = given.kind() != Membership.Kind.PLAIN
                ? given
                : new Membership(
                        given.kind(),
                        "",
                        session.client() + "/" + (handle != 0 ? handle : session.number() + "/" + subscribe.consumer()),
                        given.excludedPublisher());
        Queue queue = services.subscriptions().open(topic, membership, subscribe, session, connection.permit());
        if (membership.kind().isDurable()) {
            log.dependOn(services.recorder().position());
        }
        return queue;
    }

    private void close(Consumer consumer) {
        consumer.close();
        takeRoom(consumer, -1);
        services.subscriptions().consumerClosed(consumer.queue());
    }

    void notice(ConsumerOperation.Notice notice) {
        Consumer consumer = consumers.get(notice.consumer());
        if (consumer == null) {
            return;
        }
        if (notice instanceof ConsumerOperation.Acknowledge acknowledge) {
            if (consumer.acknowledge(acknowledge.through())) {
                log.acknowledged(services.recorder().noteAcknowledgement());
            }
        } else if (notice instanceof ConsumerOperation.Demand demand) {
            consumer.demand(demand);
        } else if (notice instanceof ConsumerOperation.Handed handed) {
            consumer.handed(handed.through());
            participant.collectReceipts();
        } else if (notice instanceof ConsumerOperation.Trying trying) {
            consumer.beginTrial(trying.number());
            services.recorder().noteAcknowledgement();
        } else if (notice instanceof ConsumerOperation.Claim claim) {
            consumer.claim(claim.through());
        } else if (notice instanceof ConsumerOperation.Return giveBack) {
            consumer.giveBackAfter(giveBack.kept());
        } else {
            consumers.remove(notice.consumer());
            close(consumer);
        }
    }

    void rejectAtCommit(MessageRef ref) {
        inTransaction(ref).message().atCommit(Verdict.REJECT);
    }

    void moveAtCommit(MessageOperation.MoveAtCommit move) {
        Lease lease = inTransaction(move.message());
        Queue target = uses.checkMove(lease.queue(), move.target());
        lease.message().atCommit(new Verdict(Verdict.Kind.MOVE, target.name().suffix()));
    }

    void poison(MessageRef ref, long number) {
        Lease lease = findHeld(ref);
        if (lease == null) {
            throw notHeld();
        }
        uncommitted().drop(lease);
        consumers.values().forEach(consumer -> consumer.drop(lease));
        log.applied(number, 0);
        services.queues().fates().poison(lease.queue(), lease.message(), Reason.REJECTED);
    }

    /** Its consumers of the queue, and its transaction if that holds messages of the queue without one. */
    Stream<ConsumerStatus> statusOn(Queue queue) {
        List<Lease> handed =
                uncommitted().leases().filter(lease -> lease.queue() == queue).toList();
        List<ConsumerStatus> all = new ArrayList<>();
        for (Consumer consumer : consumers.values()) {
            if (consumer.queue() == queue && consumer.isLive()) {
                all.add(status(
                        consumer.selector(),
                        Stream.concat(all.isEmpty() ? handed.stream() : Stream.empty(), consumer.leases())
                                .toList()));
            }
        }
        return all.isEmpty() && !handed.isEmpty() ? Stream.of(status("", handed)) : all.stream();
    }

    private ConsumerStatus status(String selector, List<Lease> held) {
        Lease first = held.isEmpty() ? null : held.get(0);
        return new ConsumerStatus(
                connection.permit().stamp().user(),
                connection.address(),
                selector.length() > SELECTOR_SHOWN
                        ? selector.substring(0, selector.offsetByCodePoints(0, SELECTOR_SHOWN / 2)) + "..."
                        : selector,
                held.size(),
                first == null ? 0 : first.message().key(),
                first == null ? 0 : services.world().now() - first.deliveredAt());
    }

    void close() {
        consumers.values().forEach(this::close);
        consumers.clear();
    }

    /** To be called once the session holds nothing. */
    void lowerMarks() {
        sources.forEach(Queue::lowerMarksIfUnheld);
    }

    void orphan(boolean mayHaveCrashed, Claims claims, java.util.function.Consumer<Queue> mayReplay) {
        for (Consumer consumer : consumers.values()) {
            takeRoom(consumer, -1);
            if (consumer.orphan(mayHaveCrashed, claims)) {
                mayReplay.accept(consumer.queue());
            }
        }
    }

    /** A waiting browse is checked when it has something to show. */
    void applyRights() {
        for (Consumer consumer : consumers.values()) {
            LannerException refusal = consumer.isLive() ? refusalOf(Right.RECEIVE, consumer.queue()) : null;
            if (refusal != null) {
                consumer.revoke(refusal);
            }
        }
    }

    void recallAll() {
        consumers.values().forEach(Consumer::recall);
    }

    private Lease inTransaction(MessageRef ref) {
        Lease lease = uncommitted().find(ref);
        if (lease == null) {
            throw notHeld();
        }
        return lease;
    }

    static LannerException notHeld() {
        return new LannerException(
                ErrorCode.MESSAGE_NOT_FOUND,
                "The session does not hold this message: it has been acknowledged, committed or rolled back.");
    }

    @Nullable
    LannerException refusalOf(Right right, Queue queue) {
        try {
            connection.permit().require(right, queue);
            return null;
        } catch (LannerException refusal) {
            return refusal;
        }
    }

    Queue source(String name, Right right) {
        Queue queue = Uses.requireQueue(connection.lookup().use(name, right));
        if (queue.name().isOutgoing() && right != Right.PEEK) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "Only its peer receives from '%s'. It can be peeked at, paused and purged."
                            .formatted(queue.name()));
        }
        return ownIfTemporary(queue);
    }

    private Queue ownIfTemporary(Queue queue) {
        UUID owner = queue.name().owner();
        if (owner != null && !owner.equals(session.client())) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Only the connection that created temporary queue '%s' may read from it.".formatted(queue.name()));
        }
        return queue;
    }

    @Nullable
    Lease findHeld(MessageRef ref) {
        for (Consumer consumer : consumers.values()) {
            Lease lease = consumer.find(ref);
            if (lease != null) {
                return lease;
            }
        }
        return uncommitted().find(ref);
    }

    private Holdings uncommitted() {
        Transaction branch = participant.transaction();
        return branch == null ? session.holdings() : branch.received();
    }
}
