package dev.lanner.web.api;

import dev.lanner.client.ClientSession;
import dev.lanner.client.link.Daemons;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.web.access.Connection;
import dev.lanner.web.access.Connection.Purpose;
import dev.lanner.web.access.Tokens;
import dev.lanner.web.call.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * The messages that callers have received and not yet settled. Each stays with the keeper of the connection
 * that received it, and retains that. Whoever {@linkplain #take takes} a lease first settles it, by a batch that adopts its message.
 */
final class Leases implements AutoCloseable {
    static final int LEASES_MAX = 10_000;
    private static final System.Logger LOG = System.getLogger("dev.lanner.web");

    private final Map<String, Term> terms = new HashMap<>();
    private final NavigableSet<Term> soonestFirst = new TreeSet<>(Comparator.comparingLong(Term::endNanos)
            .thenComparing(term -> term.lease().id()));
    private final long startNanos = System.nanoTime();
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, work -> Daemons.create("http-leases", work));

    /** One serves all leases, and stays set when they are settled, so that a receive need not wake the timer's thread. */
    private @Nullable Future<?> alarm;

    private long alarmNanos = Long.MAX_VALUE;

    record Lease(String id, Connection connection, MessageRef message) {
        Lease(Connection connection, MessageRef message) {
            this(Tokens.fresh(), connection, message);
        }
    }

    private record Term(Lease lease, long endNanos) {}

    Leases() {
        timer.setRemoveOnCancelPolicy(true);
    }

    /** How many more there may be. Throws if none. */
    synchronized int room() {
        checkRoomFor(1);
        return LEASES_MAX - terms.size();
    }

    synchronized void start(List<Lease> leases, int millis) {
        checkRoomFor(leases.size());
        for (Lease lease : leases) {
            schedule(lease, millis);
            lease.connection().retain();
        }
    }

    synchronized void extend(String id, Connection caller, int millis) {
        Term term = find(id, caller);
        remove(term.lease());
        schedule(term.lease(), millis);
    }

    /** The retained connection that holds all these leases, which is the caller's own if there are none. */
    synchronized Connection holderOf(List<String> ids, Connection caller) {
        List<Connection> holders = ids.stream()
                .map(id -> find(id, caller).lease().connection())
                .distinct()
                .toList();
        if (holders.size() > 1) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "These leases were received from different addresses, so nothing was done. Confirm them apart.");
        }
        return (holders.isEmpty() ? caller : holders.get(0)).retain();
    }

    /** Ends all of these leases or none, and has the batch hold their messages. It must be of {@link #holderOf}. */
    List<Lease> take(List<String> ids, Connection caller, ClientSession batch) {
        List<Lease> taken;
        synchronized (this) {
            taken = ids.stream().map(id -> find(id, caller).lease()).toList();
            taken.forEach(this::remove);
        }
        try {
            byHolder(taken).forEach((holder, held) -> batch.adopt(holder.keeper(), messagesOf(held), false));
            return taken;
        } catch (LannerException failure) {
            putBack(taken, false);
            throw failure.code() == ErrorCode.MESSAGE_NOT_FOUND ? ended(ids.get(0)) : failure;
        } finally {
            taken.forEach(lease -> lease.connection().release());
        }
    }

    /** Puts messages back that never reached the caller, at no cost, whether or not their leases have started. */
    void withdraw(List<Lease> leases, boolean started) {
        if (started) {
            end(() -> leases.stream().filter(lease -> terms.containsKey(lease.id())), true);
        } else {
            putBack(leases, true);
        }
    }

    /** Lets go of connections that have ended, which would otherwise keep trying an old password. */
    void sweep() {
        end(() -> all().filter(lease -> lease.connection().hasEnded()), false);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        end(this::all, false);
    }

    private void checkRoomFor(int more) {
        if (terms.size() + more > LEASES_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d messages are leased, and the limit is %d, so nothing was received. Confirm some, or give them back."
                            .formatted(terms.size(), LEASES_MAX));
        }
    }

    private void schedule(Lease lease, int millis) {
        var term = new Term(lease, nowNanos() + TimeUnit.MILLISECONDS.toNanos(millis));
        terms.put(lease.id(), term);
        soonestFirst.add(term);
        ringBy(term.endNanos());
    }

    private void ringBy(long nanos) {
        if (nanos < alarmNanos) {
            if (alarm != null) {
                alarm.cancel(false);
            }
            alarmNanos = nanos;
            alarm = timer.schedule(this::endOverdue, nanos - nowNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /** All that are due go back together, so that a thousand cost one flush. */
    private void endOverdue() {
        long now = nowNanos();
        try {
            end(
                    () -> soonestFirst.stream()
                            .takeWhile(term -> term.endNanos() <= now)
                            .map(Term::lease),
                    false);
        } finally {
            ringForSoonest();
        }
    }

    private synchronized void ringForSoonest() {
        alarmNanos = Long.MAX_VALUE;
        if (!soonestFirst.isEmpty()) {
            ringBy(soonestFirst.first().endNanos());
        }
    }

    private long nowNanos() {
        return System.nanoTime() - startNanos;
    }

    private Stream<Lease> all() {
        return soonestFirst.stream().map(Term::lease);
    }

    /** They are chosen under the lock, and put back outside it. */
    private void end(Supplier<Stream<Lease>> choice, boolean unseen) {
        List<Lease> ended;
        synchronized (this) {
            ended = choice.get().toList();
            ended.forEach(this::remove);
        }
        putBack(ended, unseen);
        ended.forEach(lease -> lease.connection().release());
    }

    private void remove(Lease lease) {
        Term term = terms.remove(lease.id());
        if (term != null) {
            soonestFirst.remove(term);
        }
    }

    private Term find(String id, Connection caller) {
        Term term = terms.get(id);
        if (term == null
                || term.lease().connection().hasEnded()
                || !term.lease().connection().user().equals(caller.user())) {
            throw ended(id);
        }
        return term;
    }

    /** One at a time if need be, because a keeper may have lost some of them with its link, and received others since. */
    private static void putBack(List<Lease> leases, boolean unseen) {
        byHolder(leases).forEach((holder, held) -> {
            if (!tryToPutBack(held, unseen) && held.size() > 1) {
                held.forEach(lease -> tryToPutBack(List.of(lease), unseen));
            }
        });
    }

    private static boolean tryToPutBack(List<Lease> held, boolean unseen) {
        Connection connection = held.get(0).connection();
        try {
            return !connection.client().isConnected() // Then the queue manager has put them back itself.
                    || connection.inSession(Purpose.BATCH, batch -> {
                        batch.adopt(connection.keeper(), messagesOf(held), unseen);
                        batch.rollback();
                        return true;
                    });
        } catch (LannerException notHeld) {
            LOG.log(System.Logger.Level.DEBUG, "A leased message was no longer held.", notHeld);
            return false;
        }
    }

    private static Map<Connection, List<Lease>> byHolder(List<Lease> leases) {
        return leases.stream().collect(Collectors.groupingBy(Lease::connection));
    }

    private static List<MessageRef> messagesOf(List<Lease> leases) {
        return leases.stream().map(Lease::message).toList();
    }

    private static Refusal ended(String id) {
        return new Refusal(
                HttpStatus.GONE_410,
                ErrorCode.MESSAGE_NOT_FOUND,
                ("There is no lease %s, so nothing was done. It has been settled already, or it has run out, its login"
                                + " has changed or the server has restarted, and then its message will be delivered again.")
                        .formatted(Quoted.of(id)));
    }
}
