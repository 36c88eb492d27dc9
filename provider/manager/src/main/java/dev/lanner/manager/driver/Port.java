package dev.lanner.manager.driver;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.Connection;
import dev.lanner.manager.engine.delivery.Backlog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A transport's way into the engine, for one link. */
public final class Port implements Link {
    private static final long STORE_WAIT_SECONDS = 30;

    private final Driver driver;
    private final Connection connection;

    Port(Driver driver, Connection connection) {
        this.driver = driver;
        this.connection = connection;
    }

    @Override
    public void send(List<Request> requests) {
        if (driver.isBehind() && hasSend(requests)) {
            // Cannot be interrupted, because the requests are numbered and must not be skipped.
            var caughtUp = new CompletableFuture<Boolean>();
            driver.whenCaughtUp(() -> caughtUp.complete(true));
            if (!caughtUp.completeOnTimeout(false, STORE_WAIT_SECONDS, TimeUnit.SECONDS)
                    .join()) {
                dismiss(new LannerException(
                        ErrorCode.UNAVAILABLE,
                        "The store has not caught up within %d s.".formatted(STORE_WAIT_SECONDS)));
            }
        }
        driver.turn(() -> requests.forEach(connection::receive));
    }

    /** Takes requests without ending the turn, so that those of several links share one flush. */
    public void receive(List<Request> requests) {
        driver.run(() -> requests.forEach(connection::receive));
    }

    public void endTurn() {
        driver.turn(() -> {});
    }

    /** Whether these requests add to what the store or the engine has yet to deal with. Consumers never wait. */
    public boolean mustSlowDown(List<Request> requests) {
        return (driver.isBehind() || connection.isHeldUp()) && hasSend(requests);
    }

    /** Runs the action once, on any thread, unless the link closes first. */
    public void whenCaughtUp(Runnable action) {
        driver.run(() -> connection.whenNotHeldUp(() -> driver.whenCaughtUp(action)));
    }

    public Backlog backlog() {
        return connection.backlog();
    }

    public void dismiss(LannerException cause) {
        driver.turn(() -> connection.dismiss(cause));
    }

    @Override
    public void close() {
        driver.turn(connection::lost);
    }

    private static boolean hasSend(List<Request> requests) {
        return requests.stream().anyMatch(Port::isSend);
    }

    private static boolean isSend(Request request) {
        return (request instanceof Request.Command command
                        && (command.operation() instanceof SessionOperation.Send
                                || command.operation() instanceof SessionOperation.SendPart))
                || (request instanceof Request.Peer peer && peer.frame() instanceof PeerFrame.Cargo);
    }
}
