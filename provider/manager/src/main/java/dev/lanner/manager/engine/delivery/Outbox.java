package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Recorder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Holds each response until the journal position that it depends on is durable. */
public final class Outbox {
    private final Recorder recorder;
    private final List<Stream> blocked = new ArrayList<>();
    private final List<Peer> withOutput = new ArrayList<>();
    private long durable;

    public Outbox(Recorder recorder) {
        this.recorder = recorder;
    }

    public Peer peer(Link.Receiver receiver) {
        return new Peer(receiver);
    }

    public void durableThrough(long position) {
        durable = Math.max(durable, position);
        blocked.removeIf(Stream::release);
    }

    /** Passes on what is ready, in one batch for each peer. */
    public void transmit() {
        for (int i = 0; i < withOutput.size(); i++) {
            withOutput.get(i).transmit();
        }
        withOutput.clear();
    }

    private record Waiting(long position, Response response) {}

    /** The far end of one link. */
    public final class Peer {
        private final Link.Receiver receiver;
        private final List<Response> ready = new ArrayList<>();
        private boolean closed;
        private boolean congested;

        private Peer(Link.Receiver receiver) {
            this.receiver = receiver;
        }

        /** A sequence of responses that keep their order. A wait in one holds up no other. */
        public Stream stream() {
            return new Stream(this);
        }

        /** For a response that depends on nothing. */
        public void send(Response response) {
            if (ready.isEmpty()) {
                withOutput.add(this);
            }
            ready.add(response);
        }

        /** Whether the link has more unsent output than it should, so that deliveries must wait. */
        public boolean isCongested() {
            return congested;
        }

        public void setCongested(boolean congested) {
            this.congested = congested;
        }

        public void close(String cause) {
            transmit();
            closed = true;
            receiver.closed(cause);
        }

        private void transmit() {
            if (!closed && !ready.isEmpty()) {
                receiver.receive(ready);
            }
            ready.clear();
        }
    }

    /** See {@link Peer#stream}. */
    public final class Stream {
        private final Peer peer;
        private final Deque<Waiting> waiting = new ArrayDeque<>(2);

        private Stream(Peer peer) {
            this.peer = peer;
        }

        public void send(Response response, long position) {
            if (waiting.isEmpty()) {
                if (position <= durable) {
                    peer.send(response);
                    return;
                }
                blocked.add(this);
            }
            waiting.add(new Waiting(position, response));
            recorder.await(position);
        }

        private boolean release() {
            while (!waiting.isEmpty() && waiting.getFirst().position() <= durable) {
                peer.send(waiting.removeFirst().response());
            }
            return waiting.isEmpty();
        }
    }
}
