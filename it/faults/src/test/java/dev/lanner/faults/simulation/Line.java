package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.Alarms;
import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.client.protocol.RequestOutbox;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A client's connection: the real protocol state, with the reconnects and pings that its background thread would make. */
final class Line {
    final Machine machine;
    final ConnectionState state;

    private final Program program;
    private final Timeline timeline;
    private Socket socket;
    private long heardAt;
    private long wakeAt = Long.MAX_VALUE;
    private long writeAt = Long.MAX_VALUE;

    Line(Program program, Machine machine, Login login) {
        this.program = program;
        this.machine = machine;
        timeline = program.world.timeline;
        state = new ConnectionState(timeline.uuid(), login, false, queue -> "", new Alarms(timeline::nanos, () -> {}));
        state.setStarted(true);
        program.later(0, this::dial);
        timeline.every(Frame.PING_INTERVAL_MILLIS, program::isAlive, () -> program.later(0, this::ping));
    }

    /** Writes what is due, as it would be after any call. A thread that waits for an answer writes everything. */
    void attend(boolean someoneWaits) {
        state.alarms().ringDue();
        RequestOutbox outbox = state.outbox();
        if (!outbox.isEmpty()) {
            writeAt = Math.min(writeAt, timeline.now() + TimeUnit.NANOSECONDS.toMillis(outbox.patienceNanos()));
            if (someoneWaits || writeAt <= timeline.now()) {
                socket.write(outbox.drain());
            }
        }
        writeAt = outbox.isEmpty() ? Long.MAX_VALUE : writeAt;
        long at = Math.min(
                writeAt,
                timeline.now()
                        + 1
                        + TimeUnit.NANOSECONDS.toMillis(state.alarms().nanosToNext()));
        if ((at < wakeAt || wakeAt <= timeline.now()) && at - timeline.now() < 60_000) {
            wakeAt = at;
            program.later(at - timeline.now(), () -> {});
        }
    }

    boolean isStale() {
        return socket == null || socket.isStale();
    }

    void hangUp(boolean abruptly) {
        if (socket != null) {
            if (abruptly) {
                socket.cut();
            }
            socket.close();
        }
    }

    private void ping() {
        if (socket != null && timeline.now() - heardAt > (state.isUp() ? Frame.SILENCE_MILLIS_MAX : 10_000)) {
            lost();
        } else {
            state.ping();
        }
    }

    private void dial() {
        socket = machine.connect();
        if (socket == null) {
            redial();
            return;
        }
        heardAt = timeline.now();
        socket.listen(frame -> program.now(() -> read(Response.read(frame))), () -> program.now(this::lost));
        socket.write(List.of(state.hello()));
    }

    private void read(Response response) {
        heardAt = timeline.now();
        if (response instanceof Response.Dismissed dismissed) {
            Violation.unless(
                    dismissed.code() == ErrorCode.UNAVAILABLE, "A client was dismissed: %s", dismissed.cause());
        } else {
            state.receive(response, timeline.nanos());
        }
    }

    private void lost() {
        socket.close();
        socket = null;
        state.linkLost();
        redial();
    }

    private void redial() {
        program.later(5 + timeline.spread(300), this::dial);
    }
}
