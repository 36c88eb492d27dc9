package dev.lanner.benchmark.floor;

import dev.lanner.benchmark.load.Body;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Phaser;

/** One queue of the floor. While nobody receives it keeps only the numbers, which is enough for the check. */
final class Relay {
    /** The last sender to arrive flushes for them all, so there could be no fewer flushes. */
    final Phaser senders;

    private final int bodyBytes;
    private final List<Integer> waiting = new ArrayList<>();
    private final Deque<OutputStream> receivers = new ArrayDeque<>();

    Relay(FlushedFile file, int bodyBytes) {
        this.bodyBytes = bodyBytes;
        senders = new Phaser() {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                try {
                    file.flush();
                    return false;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    /** Receivers take turns. */
    synchronized void pass(ByteBuffer bodies, int length) throws IOException {
        OutputStream receiver = receivers.poll();
        if (receiver == null) {
            for (int at = 0; at < length; at += bodyBytes) {
                waiting.add(bodies.getInt(at));
            }
        } else {
            receivers.add(receiver);
            receiver.write(bodies.array(), bodies.arrayOffset(), length);
        }
    }

    synchronized void attach(OutputStream receiver) throws IOException {
        var body = new Body(bodyBytes);
        for (int number : waiting) {
            receiver.write(body.numbered(number));
        }
        waiting.clear();
        receivers.add(receiver);
    }

    synchronized void detach(OutputStream receiver) {
        receivers.remove(receiver);
    }
}
