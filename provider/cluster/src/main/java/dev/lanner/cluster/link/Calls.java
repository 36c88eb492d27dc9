package dev.lanner.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.manager.driver.Worker;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Calls other members, over links that are kept for the next call. Every request may be made twice without harm. */
public final class Calls implements AutoCloseable {
    /** A call gets this long, and as much again for each MiB that it sends. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** A piece waits for the other member's disk, and a copy that is broken off starts again. */
    private static final long PIECE_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(35);

    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Address own;
    private final ClusterKey key;
    private final Map<Address, Deque<MemberLink>> idle = new ConcurrentHashMap<>();
    private final Map<Socket, Attempt> underWay = new ConcurrentHashMap<>();

    /** Ends overdue calls by closing their sockets, since a write has no timeout. */
    private final Worker watch = new Worker("lanner-cluster-watch", this::endOverdue);

    private volatile boolean closed;

    private record Attempt(Ask ask, long deadlineNanos) {}

    public Calls(Address own, ClusterKey key) {
        this.own = own;
        this.key = key;
        watch.start();
    }

    /** The exception's message is a clause about the other member, such as "it did not answer in time". */
    public byte[] call(Address to, Ask ask, byte[] request) throws IOException {
        Deque<MemberLink> kept = idle.computeIfAbsent(to, any -> new ConcurrentLinkedDeque<>());
        long patience =
                ask == Ask.SNAPSHOT_PIECE ? PIECE_PATIENCE_NANOS : PATIENCE_NANOS * (1 + (request.length >> 20));
        var attempt = new Attempt(ask, System.nanoTime() + patience);
        while (true) {
            MemberLink link = kept.poll();
            boolean wasKept = link != null;
            Socket socket = link == null ? new Socket() : link.socket();
            MemberLink.Frame answer;
            underWay.put(socket, attempt);
            try {
                if (closed) {
                    throw new IOException("this member is stopping");
                }
                link = link == null ? dial(socket, to) : link;
                link.write(ask.code, request);
                answer = link.read();
            } catch (IOException failure) {
                MemberLink.hangUp(socket);
                if (!underWay.containsKey(socket)) {
                    throw new IOException("it did not answer in time", failure);
                } else if (wasKept) {
                    continue; // The member may have restarted since.
                }
                throw failure instanceof EOFException ? new IOException("it closed the link", failure) : failure;
            } finally {
                underWay.remove(socket);
            }
            kept.push(link);
            if (answer.kind() != MemberLink.ANSWERED) {
                throw new IOException(new String(answer.bytes(), UTF_8));
            }
            return answer.bytes();
        }
    }

    /** Ends the calls of this kind that are under way. */
    public void abort(Ask ask) {
        endIf(attempt -> attempt.ask() == ask);
    }

    @Override
    public void close() {
        closed = true;
        watch.stop();
        endIf(attempt -> true);
        idle.values().forEach(links -> links.forEach(MemberLink::close));
    }

    /** Leaves from this member's own address, so that a firewall's rules can name the members. */
    private MemberLink dial(Socket socket, Address to) throws IOException {
        InetSocketAddress address = to.resolve();
        if (address.isUnresolved()) {
            throw new IOException("its host is unknown");
        }
        socket.bind(new InetSocketAddress(own.host(), 0));
        socket.connect(address);
        return new MemberLink(socket, key, true);
    }

    private long endOverdue() {
        endIf(attempt -> System.nanoTime() - attempt.deadlineNanos() > 0);
        return WATCH_NANOS;
    }

    private void endIf(Predicate<Attempt> doomed) {
        underWay.forEach((socket, attempt) -> {
            if (doomed.test(attempt) && underWay.remove(socket, attempt)) {
                MemberLink.hangUp(socket);
            }
        });
    }
}
