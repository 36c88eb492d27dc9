package dev.lanner.manager;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Gateway;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Visitor;
import dev.lanner.manager.driver.AuditFile;
import dev.lanner.manager.driver.Host;
import dev.lanner.manager.driver.Supervisor;
import dev.lanner.manager.driver.SystemClock;
import dev.lanner.manager.engine.EngineOptions;
import dev.lanner.manager.engine.Limits;
import dev.lanner.manager.engine.security.Audit;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.network.GatewayPort;
import dev.lanner.manager.network.TcpListener;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.MemoryDisk;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A running queue manager. A JMS program needs this class only to serve other processes as well: a
 * {@code lanner:embedded:} or {@code lanner:memory:} URL opens one by itself.
 *
 * <pre>{@code
 * try (var manager = QueueManager.open(Path.of("data"))) {
 *     String url = manager.listen(Endpoint.on("0.0.0.0", 18010));
 *     ...
 * }
 * }</pre>
 */
public final class QueueManager implements AutoCloseable {
    /** The largest message body, unless the queue manager is opened with another limit. */
    public static final int DEFAULT_MESSAGE_BYTES_MAX = 32 * 1024 * 1024;

    private static final long MEMORY_BYTES_MAX = 64 * 1024 * 1024;

    private static final Duration CLOSING_MAX = Duration.ofSeconds(30);
    private static final System.Logger AUDIT = System.getLogger("dev.lanner.audit");

    /** One thread, while there is work, so that a flood of logins leaves the other processors to messages. */
    private final Executor hashing =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                Thread thread = new Thread(work, "lanner-logins");
                thread.setDaemon(true);
                return thread;
            });

    private final @Nullable Path folder;
    private final Audit audit;
    private final Host host;
    private final List<TcpListener> listeners = new ArrayList<>();

    /**
     * The most that clients may have.
     *
     * @param messageBytes in one body
     * @param connections from other processes, in all
     * @param consumers in all
     * @param uncommittedBytes for each connection, in open transactions and unfinished messages
     */
    public record Capacity(int messageBytes, int connections, int consumers, long uncommittedBytes) {
        public static final Capacity DEFAULT = new Capacity(
                DEFAULT_MESSAGE_BYTES_MAX,
                Limits.DEFAULT.connections(),
                Limits.DEFAULT.consumers(),
                Limits.DEFAULT.uncommittedBytes());

        public Capacity withMessageBytes(int bytes) {
            return new Capacity(bytes, connections, consumers, uncommittedBytes);
        }
    }

    QueueManager(Disk disk, StoreOptions storeOptions, int messageBytesMax) {
        this(null, alone(disk, storeOptions), Capacity.DEFAULT.withMessageBytes(messageBytesMax), true);
    }

    private QueueManager(
            @Nullable Path folder, Function<EngineOptions, Host> hosting, Capacity capacity, boolean dials) {
        this.folder = folder;
        var clock = new SystemClock();
        audit = folder == null ? line -> AUDIT.log(System.Logger.Level.INFO, line) : new AuditFile(folder, clock);
        long memoryBytes = Math.min(MEMORY_BYTES_MAX, Runtime.getRuntime().maxMemory() / 8);
        var limits = new Limits(capacity.connections(), capacity.consumers(), capacity.uncommittedBytes());
        host = hosting.apply(new EngineOptions(
                capacity.messageBytes(), memoryBytes, limits, MachineName::get, audit, hashing, dials));
    }

    private static Function<EngineOptions, Host> alone(Disk disk, StoreOptions storeOptions) {
        return options -> new Supervisor(disk, storeOptions, options, new SystemClock());
    }

    /** Opens the store in this folder, and creates it if there is none. */
    public static QueueManager open(Path folder) {
        return open(folder, Capacity.DEFAULT);
    }

    public static QueueManager open(Path folder, Capacity capacity) {
        return open(folder, capacity, true);
    }

    static QueueManager open(Path folder, Capacity capacity, boolean dials) {
        if (Files.exists(folder.resolve(Disk.CLUSTER))) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    ("%s belongs to a member of a cluster, and was left alone. Start it with --node and --cluster, or connect to the cluster."
                                    + " If the cluster is lost or admits no administrator, 'lanner store backup' makes a single server's folder from this one.")
                            .formatted(folder.toAbsolutePath()));
        }
        return open(folder, capacity, dials, alone(new FileDisk(folder), StoreOptions.DEFAULT));
    }

    static QueueManager open(Path folder, Capacity capacity, boolean dials, Function<EngineOptions, Host> hosting) {
        return new QueueManager(folder.toAbsolutePath().normalize(), hosting, capacity, dials);
    }

    /** Whether {@link #open} would find a store in this folder, and not create one. */
    public static boolean hasStore(Path folder) {
        return folder.resolve(Disk.MANIFEST).toFile().isFile();
    }

    /** A queue manager for tests, whose messages end with it. */
    public static QueueManager inMemory() {
        return new QueueManager(new MemoryDisk(), StoreOptions.SMALL, DEFAULT_MESSAGE_BYTES_MAX);
    }

    /** Serves clients on a loopback port without TLS, or on a free one if given 0, and returns the address. */
    public InetSocketAddress listen(int port) {
        return start(Endpoint.loopback(port)).address();
    }

    /** Serves clients there, and returns the URL for them. Off loopback, TLS is always on, and there must be a user. */
    public String listen(Endpoint endpoint) {
        return start(endpoint).url(MachineName::get);
    }

    private synchronized TcpListener start(Endpoint endpoint) {
        var listener = new TcpListener(endpoint, host, folder, audit);
        listeners.add(listener);
        return listener;
    }

    /** Whether logins are on. */
    public boolean hasUsers() {
        return host.hasUsers();
    }

    Link connect(Link.Receiver receiver) {
        return host.connect(receiver, Entrance.IN_PROCESS);
    }

    Link connect(Link.Receiver receiver, Visitor visitor) {
        InetAddress address = visitor.address();
        return host.connect(
                receiver,
                Entrance.network(
                        address.getHostAddress(),
                        address.isLoopbackAddress(),
                        visitor.encrypted(),
                        visitor.certifiedUser()));
    }

    Gateway openGateway(Endpoint endpoint) {
        return new GatewayPort(endpoint, host, folder, MachineName::get);
    }

    /**
     * Closes every link, rolls back open transactions and releases the folder. If the disk takes more than 30 s, it logs
     * that and leaves the rest to a background thread.
     */
    @Override
    public void close() {
        close(CLOSING_MAX);
    }

    void close(Duration patience) {
        if (!Errand.finishesWithin(patience, "lanner-closing", this::release)) {
            System.getLogger(QueueManager.class.getName())
                    .log(
                            System.Logger.Level.ERROR,
                            "The queue manager has not closed within {0} s, so its disk may hang. What was confirmed is safe,"
                                    + " even if the process ends now. {1} stays locked until then, or until the disk answers.",
                            patience.toSeconds(),
                            folder == null ? "Its store" : folder);
        }
    }

    private synchronized void release() {
        try {
            host.close();
        } finally {
            listeners.forEach(TcpListener::close);
            listeners.clear();
            if (audit instanceof AuditFile file) {
                file.close();
            }
        }
    }
}
