package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.Link;
import dev.lanner.manager.engine.base.Recorder;
import java.util.ArrayList;
import java.util.List;

/** Holds each response until the journal position that it depends on is durable, and then passes it to its link. */
public final class Outbox {
    final Recorder recorder;
    final Congestion congestion;
    final BusySessions busySessions = new BusySessions();
    private final List<ResponseStream> blocked = new ArrayList<>();
    private final List<Outlet> withOutput = new ArrayList<>();
    private long durable;

    public Outbox(Recorder recorder, long unsentBytesMax) {
        this.recorder = recorder;
        congestion = new Congestion(unsentBytesMax);
    }

    public Outlet outlet(Link.Receiver receiver) {
        return new Outlet(this, receiver);
    }

    public void durableThrough(long position) {
        durable = Math.max(durable, position);
        busySessions.flushEnded();
        blocked.removeIf(ResponseStream::release);
    }

    /** Passes on what is ready, in one batch for each outlet. */
    public void transmit() {
        for (int i = 0; i < withOutput.size(); i++) {
            withOutput.get(i).transmit();
        }
        withOutput.clear();
    }

    /** See {@link Congestion#resume}. */
    public void resume(Runnable serve) {
        congestion.resume(serve);
    }

    /** See {@link BusySessions#expectedBack}. */
    public int expectedBack() {
        return busySessions.expectedBack();
    }

    boolean isDurable(long position) {
        return position <= durable;
    }

    void releaseAfterFlush(ResponseStream stream) {
        blocked.add(stream);
    }

    void transmitSoon(Outlet outlet) {
        withOutput.add(outlet);
    }
}
