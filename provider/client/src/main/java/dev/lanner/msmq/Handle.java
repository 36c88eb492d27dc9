package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;
import static dev.lanner.msmq.MessageQueueException.translating;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Use;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import dev.lanner.msmq.format.MessageFormatter;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One queue object's use of its queue: its access, its settings for reading, and the calls that all others reduce to. */
final class Handle {
    static final BooleanSupplier ALWAYS = () -> true;

    private static final Duration HELD_UP_WAIT = Duration.ofMillis(200);
    private static final AtomicLong NUMBERS = new AtomicLong();

    final Link link;
    final QueueName name;
    final QueueAccessMode mode;
    final long number = NUMBERS.incrementAndGet();

    /** Listeners and asynchronous calls, each with the step that ends it. */
    final Map<Object, Runnable> running = new ConcurrentHashMap<>();

    volatile MessagePropertyFilter filter = new MessagePropertyFilter();
    volatile @Nullable MessageFormatter formatter;

    /** Null until a call needs it. */
    private volatile @Nullable Home home;

    private volatile boolean exclusive;
    private volatile boolean sentExpress;

    /** Ends the idle consumer that keeps other receivers out. */
    private volatile Cleaner.@Nullable Cleanable hold;

    Handle(Link link, QueueName name, QueueAccessMode mode) {
        this.link = link;
        this.name = name;
        this.mode = mode;
    }

    Home home() {
        Home known = home;
        if (known == null) {
            known = Home.of(name, link);
            home = known;
        }
        return known;
    }

    MessageId send(Headers headers, Body body, TransactionMode transaction) {
        open(QueueAccessMode.SEND);
        Headers all = headers.with(PropertyNames.BODY_TYPE, body.bodyType());
        if (!all.recoverable && !sentExpress) {
            sentExpress = true;
        }
        boolean single = transaction == MessageQueueTransactionType.SINGLE;
        return Transactions.in(link, name, single ? MessageQueueTransactionType.NONE : transaction, lane -> {
            all.checkMayGoOver(lane.client.stamp());
            MessageId id = lane.client.nextMessageId();
            EncodedMessage encoded =
                    all.envelope(id, name, System.currentTimeMillis()).encode(body.kind(), body.bytes());
            lane.session.sender().send(name, encoded, single ? Use.SEND_SINGLE : Use.SEND_ALONE);
            if (!all.recoverable) {
                link.confirmAtExit();
            }
            return id;
        });
    }

    /** Null if there is no match in time. {@link Lane#receive} explains the claim. */
    @Nullable
    Message receive(String selector, Duration wait, TransactionMode transaction, BooleanSupplier claim) {
        Home home = home();
        Duration checked = Deadline.checked(wait);
        Set<Property> omitted = filter.omitted();
        Lane.Want want = new Lane.Want(home.name(), selector, access(!omitted.contains(Property.BODY)));
        return this.<@Nullable Message>receiving(transaction, lane -> {
            WholeMessage whole = lane.receive(home.link(), number, want, checked, claim);
            return whole == null ? null : message(whole, omitted, lane);
        });
    }

    @Nullable
    Message receive(long lookupId, TransactionMode transaction, BooleanSupplier claim) {
        return receive(Ids.selectLookupId(lookupId), Duration.ZERO, transaction, claim);
    }

    /** Receives the message that a peek finds, and looks again if someone else was quicker. */
    @Nullable
    Message receiveFound(
            Supplier<@Nullable Message> find, Deadline deadline, TransactionMode transaction, BooleanSupplier claim) {
        receiving(transaction, lane -> true); // A wrong use shows before any wait, and on an empty queue too.
        long missed = 0;
        for (Message found = find.get(); found != null; found = find.get()) {
            long lookupId = found.fetched().lookupId();
            boolean heldUp = lookupId == missed; // As in a paused queue, where a peek sees what nobody can take.
            Duration wait = heldUp ? Collections.min(List.of(deadline.left(), HELD_UP_WAIT)) : Duration.ZERO;
            Message received = receive(Ids.selectLookupId(lookupId), wait, transaction, claim);
            if (received != null || (heldUp && wait.isZero())) {
                return received;
            }
            missed = lookupId;
        }
        return null;
    }

    /** The first match after a lookup id, or null if there is none in time. */
    @Nullable
    Message peek(String selector, long after, Duration wait, boolean withBody) {
        Duration checked = Deadline.checked(wait);
        return peek(withBody, (session, bodies) -> session.peek(home().name(), selector, after, checked, bodies));
    }

    @Nullable
    Message peek(MessageLookupAction action, long lookupId, boolean withBody) {
        long place = lookupId < 0 ? Long.MAX_VALUE : lookupId; // MSMQ's ids are unsigned.
        return switch (required(action, "action")) {
            case CURRENT -> peek(Ids.selectLookupId(lookupId), 0, Duration.ZERO, withBody);
            case FIRST -> peek("", 0, Duration.ZERO, withBody);
            case NEXT -> peek("", place, Duration.ZERO, withBody);
            case PREVIOUS -> peek(withBody, (session, bodies) -> session.peekBefore(home().name(), place, bodies));
            case LAST -> peek(withBody, (session, bodies) -> session.peekBefore(home().name(), Long.MAX_VALUE, bodies));
        };
    }

    boolean isLocked(long lookupId) {
        Home home = home();
        return home.link().call(home.link().take(home.name()), lane -> lane.session.isLocked(home.name(), lookupId));
    }

    /** False if there is no such message to take. */
    boolean move(long lookupId, QueueName target, TransactionMode transaction) {
        Home home = home();
        Lane.Want want = new Lane.Want(home.name(), Ids.selectLookupId(lookupId), access(false));
        Function<Lane, Boolean> move = lane -> {
            lane.session.checkMove(home.name(), target);
            WholeMessage taken = lane.receive(home.link(), number, want, Duration.ZERO, ALWAYS);
            if (taken != null) {
                lane.session.moveAtCommit(taken.queued().ref(), target);
            }
            return taken != null;
        };
        return receiving(
                transaction,
                lane -> lane.session.isInTransaction() ? move.apply(lane) : Transactions.alone(lane, move));
    }

    /** False unless this is the transaction that has received the message. Throws if the queue no longer has it. */
    boolean reject(MessageRef ref, TransactionMode transaction) {
        try {
            return receiving(transaction, lane -> {
                boolean open = lane.session.isInTransaction() && transaction != MessageQueueTransactionType.SINGLE;
                if (open) {
                    lane.session.rejectAtCommit(ref);
                }
                return open;
            });
        } catch (MessageQueueException refusal) {
            if (refusal.getMessageQueueErrorCode() == MessageQueueErrorCode.MESSAGE_NOT_FOUND
                    && (isLocked(ref.lookupId()) || peek(MessageLookupAction.CURRENT, ref.lookupId(), false) != null)) {
                return false;
            }
            throw refusal;
        }
    }

    /** Has the queue open as a receiver meanwhile, so that the rules for sharing apply. */
    long purge() {
        Home home = home();
        return receiving(MessageQueueTransactionType.NONE, lane -> {
            ClientConsumer idle = lane.session.subscribe(home.name(), Ids.selectLookupId(0), access(false));
            try {
                idle.receive(Duration.ZERO); // No message has that id, but a refusal shows here.
                return lane.client.admin().purge(home.name());
            } finally {
                idle.close();
                lane.awaitHeard();
            }
        });
    }

    /** Does work that takes messages, in a transaction only if the queue allows that. */
    <T extends @Nullable Object> T receiving(TransactionMode transaction, Function<Lane, T> work) {
        open(QueueAccessMode.RECEIVE);
        Home home = home();
        try {
            return Transactions.in(home.link(), home.name(), transaction, lane -> {
                if (Transactions.mayBeTransacted(transaction, lane) && lane.session.isInTransaction()) {
                    lane.session.check(home.name(), Use.RECEIVE_IN_TRANSACTION);
                }
                return work.apply(lane);
            });
        } catch (MessageQueueException failure) {
            if (failure.getMessageQueueErrorCode() == MessageQueueErrorCode.QUEUE_DELETED) {
                releaseHold(); // It went with the queue, and the next call must take it again.
            }
            throw failure;
        }
    }

    /** Checks the access mode, and keeps other receivers out from now on if that was asked for. */
    void open(QueueAccessMode wanted) {
        if (!mode.allows(wanted)) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.ACCESS_DENIED,
                    "This call needs %s access to '%s', but the queue object has %s.".formatted(wanted, name, mode));
        }
        if (exclusive && hold == null && wanted != QueueAccessMode.SEND) {
            takeHold();
        }
    }

    Access access(boolean bodies) {
        return new Access(bodies, true, false, exclusive ? number : 0);
    }

    Message message(WholeMessage whole, Set<Property> omitted, Lane lane) {
        return new Message(new Fetched(whole, omitted, lane.jms, home().host()), link, formatter);
    }

    Message inTime(@Nullable Message message, Duration timeout) {
        if (message == null) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.IO_TIMEOUT,
                    "'%s' had no such message within %d ms."
                            .formatted(name, Deadline.checked(timeout).toMillis()));
        }
        return message;
    }

    boolean isExclusive() {
        return exclusive;
    }

    void setExclusive(boolean value) {
        if (value && mode == QueueAccessMode.SEND) {
            throw new MessageQueueException(
                    MessageQueueErrorCode.UNSUPPORTED_ACCESS_MODE,
                    "A queue object that only sends cannot keep receivers out of '%s'.".formatted(name));
        }
        if (value != exclusive) {
            close();
            exclusive = value;
        }
    }

    void close() {
        List.copyOf(running.values()).forEach(Runnable::run);
        try {
            Home known = home;
            if (known != null) {
                known.link().release(number);
            }
            releaseHold();
            if (known != null && !known.name().equals(name)) {
                home = null; // Its peer may have been given another URL.
            }
            if (sentExpress) {
                sentExpress = false;
                link.confirm(name);
            }
        } catch (LannerException failure) {
            throw MessageQueueException.of(failure);
        }
    }

    private @Nullable Message peek(boolean withBody, BiFunction<ClientSession, Boolean, @Nullable WholeMessage> peek) {
        open(QueueAccessMode.PEEK);
        Set<Property> omitted = withBody ? filter.omitted() : EnumSet.of(Property.BODY);
        Home home = home();
        return home.link().<@Nullable Message>call(home.link().take(home.name()), lane -> {
            WholeMessage whole = lane.peek(number, session -> peek.apply(session, !omitted.contains(Property.BODY)));
            return whole == null ? null : message(whole, omitted, lane);
        });
    }

    private synchronized void takeHold() {
        if (hold != null) {
            return;
        }
        Home home = home();
        Link from = home.link(); // The step that ends the hold must not refer to this object.
        Lane lane = from.take(null);
        try {
            Access access = new Access(false, mode != QueueAccessMode.PEEK, true, number);
            ClientConsumer idle = translating(() -> lane.session.subscribe(home.name(), "", access));
            hold = Background.whenAbandoned(this, () -> {
                idle.close();
                lane.awaitHeard();
                from.give(lane);
            });
        } finally {
            if (hold == null) {
                from.give(lane);
            }
        }
    }

    private synchronized void releaseHold() {
        Cleaner.Cleanable held = hold;
        hold = null;
        if (held != null) {
            held.clean();
        }
    }
}
