package dev.lanner.manager.driver;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.PeerLines;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.engine.security.Entrance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A link that this queue manager opens to a peer. One thread connects and then reads; another writes and pings. */
final class DialedLink implements Link.Receiver {
    private static final int WELCOME_MILLIS_MAX = 15_000;
    private static final long PING_MILLIS = Frame.SILENCE_MILLIS_MAX / 3;

    private final Driver driver;
    private final Call call;
    private final Thread reader = new Thread(null, this::run, "lanner-peer-reader", 0, false);
    private final Worker writer = new Worker("lanner-peer-writer", this::write);

    /** Guarded by this link. */
    private List<Request> outgoing = new ArrayList<>();

    private volatile PeerLines.@Nullable Line line;
    private volatile boolean closed;
    private long pingAt = nextPingAt();

    DialedLink(Driver driver, Call call) {
        this.driver = driver;
        this.call = call;
    }

    void start() {
        reader.setDaemon(true);
        reader.setContextClassLoader(DialedLink.class.getClassLoader());
        reader.start();
    }

    /** After {@link #hangUp}. Only the look-up of a host's name can outlast the wait, and nothing follows it. */
    void awaitEnd(long deadlineNanos) {
        try {
            TimeUnit.NANOSECONDS.timedJoin(reader, deadlineNanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void receive(List<Response> responses) {
        synchronized (this) {
            for (Response response : responses) {
                if (response instanceof Response.Peer peer) {
                    outgoing.add(new Request.Peer(peer.frame()));
                }
            }
        }
        writer.wake();
    }

    @Override
    public void closed(String cause) {
        hangUp();
    }

    private void run() {
        Port port = null;
        try {
            PeerLines.Line open = lines().to(call.url());
            line = open;
            if (closed) {
                return;
            }
            open.connect();
            awaitWelcome(open);
            port = driver.answered(
                    call, this, Entrance.network(call.peerName(), !open.isEncrypted(), open.isEncrypted(), null));
            writer.start();
            port.endTurn();
            read(open, port);
        } catch (IOException
                | RuntimeException
                | Error failure) { // Unless the engine hears of it, it never dials again.
            String cause = failure instanceof LannerException
                    ? String.valueOf(failure.getMessage())
                    : "The link to %s failed: %s.".formatted(call.url().split("[?]", 2)[0], failure.getMessage());
            if (port == null) {
                driver.turn(() -> call.failed(cause));
            } else {
                port.dismiss(new LannerException(ErrorCode.UNAVAILABLE, cause));
            }
        } finally {
            hangUp();
            writer.stop();
            if (port != null) {
                port.close();
            }
            driver.forget(this);
        }
    }

    private void awaitWelcome(PeerLines.Line open) throws IOException {
        open.write(List.of(new Request.Hello(Frame.VERSION, UUID.randomUUID(), 0, false, call.login())));
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(WELCOME_MILLIS_MAX);
        List<Response> responses = new ArrayList<>();
        for (long left = WELCOME_MILLIS_MAX;
                responses.isEmpty() && left > 0;
                left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime())) {
            open.read(responses, (int) left);
        }
        responses.forEach(DialedLink::checkNotDismissed);
        if (responses.isEmpty() || !(responses.get(0) instanceof Response.Welcome)) {
            throw new IOException("no welcome came within " + WELCOME_MILLIS_MAX + " ms");
        }
    }

    /** The engine notices silence, so a pong, or a piece of a frame on a slow line, goes to it as a sign of life. */
    private void read(PeerLines.Line open, Port port) throws IOException {
        List<Response> responses = new ArrayList<>();
        while (!closed) {
            if (open.read(responses, (int) Frame.SILENCE_MILLIS_MAX) && responses.isEmpty()) {
                responses.add(new Response.Pong());
            }
            port.send(responses.stream()
                    .<Request>map(response -> response instanceof Response.Peer peer
                            ? new Request.Peer(peer.frame())
                            : new Request.Ping())
                    .toList());
            responses.forEach(DialedLink::checkNotDismissed);
            responses.clear();
        }
    }

    private long write() {
        List<Request> requests;
        synchronized (this) {
            requests = outgoing;
            outgoing = new ArrayList<>();
        }
        if (System.nanoTime() - pingAt >= 0) {
            pingAt = nextPingAt();
            requests.add(new Request.Ping());
        }
        try {
            Objects.requireNonNull(line).write(requests);
        } catch (IOException | RuntimeException | Error failure) {
            Objects.requireNonNull(line).close(); // The reader finds out, and tells the engine.
        }
        return pingAt - System.nanoTime();
    }

    /** Pings keep to the wall clock's beat, so that a hub wakes once for all its idle peers, and not once for each. */
    private static long nextPingAt() {
        long millis = PING_MILLIS - Math.floorMod(System.currentTimeMillis(), PING_MILLIS);
        return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    }

    void hangUp() {
        closed = true;
        PeerLines.Line open = line;
        if (open != null) {
            open.close();
        }
    }

    private static void checkNotDismissed(Response response) {
        if (response instanceof Response.Dismissed dismissed) {
            throw new LannerException(dismissed.code(), dismissed.cause());
        }
    }

    private static PeerLines lines() {
        return ServiceLoader.load(PeerLines.class, DialedLink.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new LannerException(
                        ErrorCode.UNAVAILABLE, "Opening a link needs dev.lanner:lanner-client on the class path."));
    }
}
