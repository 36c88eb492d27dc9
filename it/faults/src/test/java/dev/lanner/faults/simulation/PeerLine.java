package dev.lanner.faults.simulation;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.Connection;
import dev.lanner.manager.engine.peer.Call;
import java.util.List;

/** A link that one queue manager opens to another, as the driver's dialed link runs it. */
final class PeerLine implements Link.Receiver {
    private final Call call;
    private final Machine.Run caller;
    private final Socket socket;
    private Connection connection;

    PeerLine(Call call, Machine.Run caller, World world) {
        this.call = call;
        this.caller = caller;
        socket = world.machine(call.url()).connect();
        if (socket == null) {
            caller.turn(() -> call.failed("Nobody answers."));
            return;
        }
        caller.keep(socket);
        socket.listen(frame -> caller.turn(() -> read(Response.read(frame))), () -> caller.turn(this::fail));
        socket.write(List.of(new Request.Hello(Frame.VERSION, world.timeline.uuid(), 0, false, call.login())));
        caller.later(10_000, () -> {
            if (connection == null && socket.isOpen()) {
                caller.turn(this::fail);
            }
        });
        world.timeline.every(
                Frame.PING_INTERVAL_MILLIS, socket::isOpen, () -> socket.write(List.of(new Request.Ping())));
    }

    @Override
    public void receive(List<Response> responses) {
        socket.write(responses.stream()
                .filter(Response.Peer.class::isInstance)
                .map(response -> new Request.Peer(((Response.Peer) response).frame()))
                .toList());
    }

    @Override
    public void closed(String cause) {
        socket.close();
    }

    private void read(Response response) {
        if (response instanceof Response.Dismissed dismissed) {
            Violation.unless(dismissed.code() != ErrorCode.MALFORMED, "A peer was dismissed: %s", dismissed.cause());
            fail();
        } else if (connection == null) {
            connection = caller.engine.answered(call, this, Machine.ENTRANCE);
        } else {
            connection.receive(
                    response instanceof Response.Peer peer ? new Request.Peer(peer.frame()) : new Request.Ping());
        }
    }

    private void fail() {
        socket.close();
        if (connection == null) {
            call.failed("The line failed.");
        } else {
            connection.dismiss(new LannerException(ErrorCode.UNAVAILABLE, "The line failed."));
        }
    }
}
