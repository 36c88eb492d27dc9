package dev.lanner.client.link;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Opens a link to a single server, or to the leader among the members of a cluster. A leader greets each link with a pulse and any other member closes it,
 * so no login goes to one that does not serve. All are tried at once, because a member that has died may be silent.
 */
public final class TcpDialer {
    /** About as long as an election takes at worst. */
    private static final Duration ROUND = Duration.ofSeconds(3);

    private static final long RETRY_MILLIS = 100;

    private final List<Server> servers;
    private final @Nullable ClientTls tls;
    private volatile int lastLeader;

    public TcpDialer(List<Server> servers, @Nullable TlsOptions tls) {
        this.servers = servers;
        this.tls = tls == null ? null : new ClientTls(tls);
    }

    /** Closing the socket ends an attempt on a single server. The search for a leader ends within seconds anyway. */
    public SocketTransport dial(Socket socket, Duration patience) throws IOException {
        return servers.size() == 1
                ? SocketTransport.connect(socket, servers.get(0), tls, patience)
                : findLeader(patience);
    }

    /** The exception's message says what each member has answered. */
    private SocketTransport findLeader(Duration patience) throws IOException {
        var round = new Round(Collections.min(List.of(patience, ROUND)));
        int first = lastLeader;
        for (int i = 0; i < servers.size(); i++) {
            int index = i;
            new Daemon("search", () -> round.keepAsking(index, index == first)).start();
        }
        SocketTransport leader = round.found.join();
        if (leader == null) {
            String answers = String.join("; ", round.answers.values());
            throw round.anyMemberAnswered ? new NoLeader(answers) : new IOException(answers);
        }
        return leader;
    }

    /** Members have answered, but none leads. */
    static final class NoLeader extends IOException {
        NoLeader(String answers) {
            super(answers);
        }
    }

    private final class Round {
        /** Null if no leader was found. */
        final CompletableFuture<@Nullable SocketTransport> found = new CompletableFuture<>();

        final Map<Integer, String> answers = new ConcurrentSkipListMap<>();

        private final CompletableFuture<Boolean> lastLeaderTried = new CompletableFuture<>();
        private final AtomicInteger asking = new AtomicInteger(servers.size());
        private final Duration length;
        private final long endNanos;
        private volatile boolean anyMemberAnswered;

        Round(Duration length) {
            this.length = length;
            endNanos = System.nanoTime() + length.toNanos();
        }

        void keepAsking(int index, boolean wasLeader) {
            try {
                if (!wasLeader) {
                    lastLeaderTried
                            .copy()
                            .completeOnTimeout(false, RETRY_MILLIS, TimeUnit.MILLISECONDS)
                            .join();
                }
                while (!found.isDone()) {
                    boolean mayChange = ask(index);
                    lastLeaderTried.complete(true);
                    boolean allAreDown = answers.size() == servers.size() && !anyMemberAnswered;
                    if (found.isDone() || !mayChange || allAreDown || System.nanoTime() - endNanos > 0) {
                        return;
                    }
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
                }
            } finally {
                if (asking.decrementAndGet() == 0) {
                    found.complete(null);
                }
            }
        }

        /** Returns whether another try could end otherwise. */
        private boolean ask(int index) {
            Server server = servers.get(index);
            var socket = new Socket();
            try {
                SocketTransport link = SocketTransport.connect(socket, server, tls, length);
                link.awaitPulse(length);
                if (found.complete(link)) {
                    lastLeader = index;
                } else {
                    link.close();
                }
                return false;
            } catch (IOException | LannerException failure) {
                SocketTransport.close(socket);
                boolean declined =
                        failure instanceof LannerException refusal && refusal.code() == ErrorCode.UNAVAILABLE;
                if (declined) {
                    anyMemberAnswered = true;
                }
                answers.put(
                        index,
                        server + ": " + String.valueOf(failure.getMessage()).replaceFirst("[.]$", ""));
                return declined || failure instanceof IOException;
            }
        }
    }
}
