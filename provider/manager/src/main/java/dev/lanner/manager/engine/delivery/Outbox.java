package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.base.Recorder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Holds each response until the journal position that it depends on is durable, and keeps the line of congested links. */
public final class Outbox {
    private final Recorder recorder;
    private final List<Stream> blocked = new ArrayList<>();
    private final List<Peer> withOutput = new ArrayList<>();
    private final Set<Peer> congested = new LinkedHashSet<>();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final long unsentBytesMax;
    private volatile boolean roomFreed;
    private long durable;
    private long flushes;
    private int expectedBack;

    public Outbox(Recorder recorder, long unsentBytesMax) {
        this.unsentBytesMax = unsentBytesMax;
        this.recorder = recorder;
    }

    public Peer peer(Link.Receiver receiver) {
        return new Peer(receiver);
    }

    public void durableThrough(long position) {
        durable = Math.max(durable, position);
        flushes++;
        expectedBack = 0;
        blocked.removeIf(Stream::release);
    }

    /** How many of the busy sessions that the last flush answered have yet to wait for another. */
    public int expectedBack() {
        return expectedBack;
    }

    /** Wakes those who wait for a link that has room again. Each is served before the next, so that links take turns. */
    public void resume(Runnable serve) {
        while (roomFreed) {
            roomFreed = false;
            for (Peer peer : List.copyOf(congested)) {
                if (peer.backlog.hasRoom()) {
                    peer.wake(serve);
                }
            }
        }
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
        private final Backlog backlog = new Backlog(unsentBytes, unsentBytesMax, () -> roomFreed = true);
        private final Set<Runnable> waitingForRoom = new LinkedHashSet<>();

        /** False within the process, where a response is its client's as soon as it is passed on. */
        private final boolean queues;

        private boolean closed;

        private Peer(Link.Receiver receiver) {
            this.receiver = receiver;
            queues = receiver instanceof Backlog.Transport;
        }

        public Backlog backlog() {
            return backlog;
        }

        /** A sequence of responses that keep their order. A wait in one holds up no other. */
        public Stream stream() {
            return new Stream(this, false);
        }

        /** The stream of a session's replies, to each of which its client may react with another request. */
        public Stream replies() {
            return new Stream(this, true);
        }

        /** For a response that depends on nothing. */
        public void send(Response response) {
            count(response);
            makeReady(response);
        }

        private void count(Response response) {
            if (queues) {
                backlog.add(Backlog.weightOf(response));
            }
        }

        private void makeReady(Response response) {
            if (ready.isEmpty()) {
                withOutput.add(this);
            }
            ready.add(response);
        }

        /** Whether the link can take a delivery or a large answer now. If not, the action runs once when it can. */
        public boolean hasRoomOrWakes(Runnable action) {
            if (!queues || closed || backlog.hasRoom()) {
                return true;
            }
            backlog.setAwaited(true);
            if (backlog.hasRoom()) { // The transport took some before it could see that it is awaited.
                backlog.setAwaited(!waitingForRoom.isEmpty());
                return true;
            }
            waitingForRoom.add(action);
            congested.add(this);
            return false;
        }

        /** Counts an answer that the store is still reading. A negative number takes it off again. */
        public void expect(int bytes) {
            if (queues && bytes > 0) {
                backlog.add(bytes);
            } else if (queues) {
                backlog.remove(-bytes);
            }
        }

        private void wake(Runnable serve) {
            while (!waitingForRoom.isEmpty() && backlog.hasRoom()) {
                Runnable first = waitingForRoom.iterator().next();
                waitingForRoom.remove(first);
                first.run();
                serve.run();
            }
            congested.remove(this);
            if (waitingForRoom.isEmpty()) {
                backlog.setAwaited(false);
            } else {
                congested.add(this);
            }
        }

        public void close(String cause) {
            transmit();
            closed = true;
            waitingForRoom.clear();
            congested.remove(this);
            receiver.closed(cause);
        }

        private void transmit() {
            if (!closed && !ready.isEmpty()) {
                receiver.receive(ready);
            } else if (queues) {
                ready.forEach(dropped -> backlog.remove(Backlog.weightOf(dropped)));
            }
            ready.clear();
        }
    }

    /** See {@link Peer#stream}. */
    public final class Stream {
        private final Peer peer;
        private final boolean replies;
        private final Deque<Waiting> waiting = new ArrayDeque<>(2);

        private long answeredByFlush = -1;

        /** Whether it last began to wait before another flush had ended since its answer. */
        private boolean busy;

        private Stream(Peer peer, boolean replies) {
            this.peer = peer;
            this.replies = replies;
        }

        public void send(Response response, long dependsOn) {
            long position = recorder.proofOf(dependsOn);
            peer.count(response);
            if (waiting.isEmpty()) {
                if (position <= durable) {
                    peer.makeReady(response);
                    return;
                }
                block();
            }
            waiting.add(new Waiting(position, response));
            recorder.await(position);
        }

        private void block() {
            blocked.add(this);
            boolean prompt = replies && answeredByFlush == flushes;
            expectedBack -= prompt && busy ? 1 : 0;
            busy = prompt;
        }

        private boolean release() {
            while (!waiting.isEmpty() && waiting.getFirst().position() <= durable) {
                peer.makeReady(waiting.removeFirst().response());
            }
            if (waiting.isEmpty()) {
                answeredByFlush = flushes;
                expectedBack += busy ? 1 : 0;
            }
            return waiting.isEmpty();
        }
    }
}
