package dev.lanner.client.link;

import dev.lanner.client.protocol.Alarms;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** A connection's background thread: rings its alarms, writes what nobody else has, pings, and reconnects. */
final class Keeper {
    /** How long one attempt may take to open a link, and again to be welcomed. */
    private static final Duration ATTEMPT_MAX = Duration.ofSeconds(10);

    private static final System.Logger LOG = System.getLogger("dev.lanner.client");
    private static final long PING_NANOS = TimeUnit.MILLISECONDS.toNanos(Frame.PING_INTERVAL_MILLIS);
    private static final long BACK_OFF_NANOS_MIN = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long BACK_OFF_NANOS_MAX = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long REFUSED_BACK_OFF_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long LOG_INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

    /** Well within the time for which the queue manager holds a queue back for the replay. */
    private static final long LISTENER_GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Exchange exchange;
    private final String address;
    private final Transport.Dialer dialer;
    private final Daemon daemon = new Daemon("keeper", this::run);
    /** When each kind of warning was last logged. */
    private final Map<String, Long> warnedNanos = new HashMap<>();

    private boolean warned;

    Keeper(Exchange exchange, String address, Transport.Dialer dialer) {
        this.exchange = exchange;
        this.address = address;
        this.dialer = dialer;
    }

    String address() {
        return address;
    }

    void start() {
        Transport link = dialFirst();
        try {
            greetFirst(link);
        } catch (IOException failure) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE,
                    ("Reached %s, but the login did not finish (%s). The queue manager may be starting, busy, or holding"
                                    + " this address back after wrong passwords. Try again, or check the URL.")
                            .formatted(address, failure.getMessage()),
                    failure);
        }
        daemon.start();
    }

    /** A leader may be deposed during the login. Then another leads, or the members can say why none does. */
    private void greetFirst(Transport link) throws IOException {
        try {
            exchange.greet(link, patience());
        } catch (IOException failure) {
            if (!(link instanceof SocketTransport socket && socket.isToLeader())) {
                throw failure;
            }
            exchange.greet(dialFirst(), patience());
        }
    }

    private Transport dialFirst() {
        try {
            return dialThroughElection();
        } catch (TcpDialer.NoLeader failure) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE,
                    "The cluster at %s has no leader (%s).".formatted(address, failure.getMessage()),
                    failure);
        } catch (IOException failure) {
            throw new LannerException(
                    ErrorCode.UNAVAILABLE,
                    "Cannot reach a queue manager at %s (%s). Check the URL, or if none runs, start one with 'lanner server'."
                            .formatted(address, failure.getMessage()),
                    failure);
        }
    }

    private Transport dialThroughElection() throws IOException {
        long deadline = System.nanoTime() + patience().toNanos();
        while (true) {
            try {
                return dialer.dial(exchange, patience());
            } catch (TcpDialer.NoLeader failure) {
                if (System.nanoTime() - deadline > 0) {
                    throw failure;
                }
            }
        }
    }

    void wake() {
        daemon.wake();
    }

    private void run() {
        ConnectionState state = exchange.state();
        Alarms.Alarm ping = state.alarms().create(state::ping);
        while (!exchange.get(exchange::hasEnded)) {
            exchange.run(() -> {
                state.alarms().ringDue();
                ping.setIfIdle(PING_NANOS);
                exchange.signal();
                exchange.write();
            });
            if (exchange.get(state::isUp)) {
                sleep(() -> state.isUp() ? state.alarms().nanosToNext() : 0);
            } else {
                reconnect();
            }
        }
    }

    private void reconnect() {
        long lostNanos = System.nanoTime();
        String cause = exchange.get(exchange::lossCause);
        for (long pause = BACK_OFF_NANOS_MIN; backOff(pause); pause = Math.min(BACK_OFF_NANOS_MAX, pause * 2)) {
            if (System.nanoTime() - lostNanos < LISTENER_GRACE_NANOS
                    && exchange.get(exchange.state()::isFinishingLate)) {
                continue;
            }
            try {
                exchange.greet(dialer.dial(exchange, patience()), patience());
                reconnected(cause);
                return;
            } catch (IOException | RuntimeException failure) {
                failed(failure);
            }
        }
    }

    private void reconnected(String causeOfLoss) {
        if (warned) {
            LOG.log(Level.INFO, "Reconnected to the queue manager at {0}.", address);
        } else {
            warn("The link to the queue manager at {0} was lost ({1}), and has been replaced.", causeOfLoss);
        }
        warned = false;
    }

    private void failed(Exception failure) {
        String cause = Exchange.causeOf(failure);
        exchange.run(() -> exchange.noteCause(cause));
        if (failure instanceof LannerException closed && closed.code() == ErrorCode.CLOSED) {
            exchange.run(() -> exchange.state().report(closed));
            exchange.end(cause);
        } else if (failure instanceof LannerException refusal && refusal.code() == ErrorCode.LOGIN_REFUSED) {
            warn(
                    "The queue manager at {0} no longer takes the login of a connection, so its calls fail. {1}"
                            + " Close it, and connect with a valid login.",
                    cause);
            exchange.run(() -> {
                exchange.state().loginRefused(refusal);
                exchange.signal();
            });
            backOff(REFUSED_BACK_OFF_NANOS);
        } else {
            warn("The queue manager at {0} cannot be reached ({1}). Reconnecting in the background.", cause);
        }
    }

    private Duration patience() {
        return Collections.min(List.of(exchange.timeout(), ATTEMPT_MAX));
    }

    /** False if the connection has ended meanwhile. */
    private boolean backOff(long nanos) {
        long until = System.nanoTime() + nanos;
        while (until - System.nanoTime() > 0 && !exchange.get(exchange::hasEnded)) {
            sleep(() -> until - System.nanoTime());
        }
        return !exchange.get(exchange::hasEnded);
    }

    /** Waiting for the lock may swallow a wake-up, so the time is worked out under the lock, last of all. */
    private void sleep(LongSupplier nanos) {
        Thread.interrupted(); // An interrupt means nothing to this thread, but would keep it from sleeping.
        LockSupport.parkNanos(this, exchange.get(() -> exchange.hasEnded() ? 0 : nanos.getAsLong()));
    }

    private void warn(String format, String cause) {
        Long last = warnedNanos.get(format);
        if ((last == null || System.nanoTime() - last >= LOG_INTERVAL_NANOS) && !exchange.get(exchange::hasEnded)) {
            warnedNanos.put(format, System.nanoTime());
            warned = true;
            LOG.log(Level.WARNING, format, address, cause);
        }
    }
}
