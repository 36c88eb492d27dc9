package dev.lanner.faults.simulation;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Frame;
import java.util.List;
import java.util.function.Consumer;

/** One end of a TCP connection. Frames cross it as bytes, in order and after a while, unless it stalls or breaks. */
final class Socket {
    private final Timeline timeline;
    private final String name;
    private Socket other;
    private Consumer<Decoder> onFrame = frame -> {};
    private Runnable onLoss = () -> {};
    private long busyUntil;
    private boolean closed;
    private boolean broken;

    private Socket(Timeline timeline, String name) {
        this.name = name;
        this.timeline = timeline;
    }

    /** Returns the calling end. */
    static Socket connect(Timeline timeline, String name, Consumer<Socket> accept) {
        var caller = new Socket(timeline, "to " + name);
        caller.other = new Socket(timeline, "from " + name);
        caller.other.other = caller;
        accept.accept(caller.other);
        return caller;
    }

    void listen(Consumer<Decoder> frames, Runnable loss) {
        onFrame = frames;
        onLoss = loss;
    }

    void write(List<? extends Frame> frames) {
        if (closed || frames.isEmpty()) {
            return;
        }
        long arrival = travel();
        for (Frame frame : frames) {
            var bytes = new Encoder(64);
            frame.write(bytes);
            timeline.after(arrival, () -> {
                if (!broken && !other.closed) {
                    timeline.trace(name, frame);
                    other.onFrame.accept(new Decoder(bytes.toBytes()));
                }
            });
            arrival = timeline.oneIn(8) ? travel() : arrival; // One write can arrive in pieces.
        }
    }

    /** What was written still arrives. */
    void close() {
        if (!closed) {
            closed = true;
            timeline.after(travel(), () -> {
                if (!broken) {
                    other.notice();
                }
            });
        }
    }

    /** Loses what is on the way. Each end finds out in its own time, or only from the silence. */
    void cut() {
        for (Socket end : List.of(this, other)) {
            end.broken = true;
            if (!timeline.oneIn(10)) {
                timeline.after(timeline.spread(300), end::notice);
            }
        }
    }

    void stall(long millis) {
        Socket end = timeline.oneIn(2) ? this : other;
        end.busyUntil = Math.max(end.busyUntil, timeline.now() + millis);
    }

    /** Whether the other end has given up on the connection, which this end may not know yet. */
    boolean isStale() {
        return closed || other.closed;
    }

    boolean isOpen() {
        return !closed;
    }

    private void notice() {
        if (!closed) {
            closed = true;
            timeline.trace(name, "is lost");
            onLoss.run();
        }
    }

    private long travel() {
        busyUntil = Math.max(busyUntil, timeline.now() + timeline.below(2));
        return busyUntil - timeline.now();
    }
}
