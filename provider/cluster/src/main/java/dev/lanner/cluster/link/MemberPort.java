package dev.lanner.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.driver.Worker;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;

/** Takes the other members' calls. */
public final class MemberPort implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");
    private static final int HANDSHAKES_MAX = 32;
    private static final int HANDSHAKE_MILLIS_MAX = 5_000;
    private static final int IDLE_MILLIS_MAX = 600_000;
    private static final long ACCEPT_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final ServerSocket listener;
    private final ClusterKey key;
    private final Desk desk;
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();

    /** Oldest first. A stranger's idle links give way, so that they cannot keep a member out. */
    private final Deque<Socket> unproven = new ConcurrentLinkedDeque<>();

    private final Worker acceptor = new Worker("lanner-cluster-port", this::accept);

    /** Answers a request. The message of what it throws goes to the caller. */
    public interface Desk {
        byte[] answer(Ask ask, byte[] request) throws IOException;
    }

    /** Binds the port. Calls wait until {@link #start}. */
    // The acceptor calls this port only later.
    @SuppressWarnings("NullAway")
    public MemberPort(Address own, ClusterKey key, Desk desk) {
        this.key = key;
        this.desk = desk;
        try {
            InetSocketAddress address = own.resolve();
            if (address.isUnresolved()) {
                throw new UnknownHostException("the host is unknown");
            }
            listener = new ServerSocket(own.port(), 0, address.getAddress());
        } catch (IOException e) {
            throw new LannerException(
                    ErrorCode.PORT_IN_USE,
                    ("Cannot listen for the other members at %s: %s. That must be an address of this machine, and a port that"
                                    + " nothing else uses: not the clients' port, and no other member with this name.")
                            .formatted(own, e.getMessage()),
                    e);
        }
    }

    public void start() {
        acceptor.start();
    }

    @Override
    public void close() {
        MemberLink.hangUp(listener);
        acceptor.stop();
        open.forEach(MemberLink::hangUp);
    }

    private long accept() {
        try {
            Socket socket = listener.accept();
            open.add(socket);
            unproven.add(socket);
            Socket oldest = unproven.size() > HANDSHAKES_MAX ? unproven.poll() : null;
            if (oldest != null) {
                MemberLink.hangUp(oldest);
            }
            var thread = new Thread(() -> serve(socket), "lanner-cluster-link");
            thread.setDaemon(true);
            thread.start();
            return 0;
        } catch (IOException closedOrOutOfFiles) {
            return ACCEPT_PAUSE_NANOS;
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setSoTimeout(HANDSHAKE_MILLIS_MAX);
            var link = new MemberLink(socket, key, false);
            unproven.remove(socket);
            socket.setSoTimeout(IDLE_MILLIS_MAX);
            while (true) {
                MemberLink.Frame answer = answer(link.read());
                link.write(answer.kind(), answer.bytes());
            }
        } catch (IOException end) {
            LOG.log(System.Logger.Level.DEBUG, "A link from {0} has ended: {1}", socket.getInetAddress(), end);
        } finally {
            unproven.remove(socket);
            open.remove(socket);
        }
    }

    private MemberLink.Frame answer(MemberLink.Frame request) {
        try {
            Ask ask = Ask.withCode(request.kind());
            return new MemberLink.Frame(MemberLink.ANSWERED, desk.answer(ask, request.bytes()));
        } catch (IOException | RuntimeException refusal) {
            return new MemberLink.Frame(
                    MemberLink.REFUSED, String.valueOf(refusal.getMessage()).getBytes(UTF_8));
        }
    }
}
