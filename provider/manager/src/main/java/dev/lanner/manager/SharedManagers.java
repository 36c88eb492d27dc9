package dev.lanner.manager;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.EmbeddedManagers;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Gateway;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Visitor;
import dev.lanner.manager.driver.Host;
import dev.lanner.manager.engine.EngineOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

/** The queue managers that URLs have opened in this JVM, each shared by all who name it. Not for applications. */
public final class SharedManagers implements EmbeddedManagers {
    /** By folder or by name. Guarded by itself. */
    private static final Map<Object, Shared> OPEN = new HashMap<>();

    @Override
    public Share inFolder(Path folder) {
        return inFolder(folder, QueueManager.Capacity.DEFAULT);
    }

    /** The capacity is that of whoever opens the folder first. */
    public static Share inFolder(Path folder, QueueManager.Capacity capacity) {
        return share(realPath(folder), () -> QueueManager.open(folder, capacity));
    }

    /** The same for a member of a cluster, which starts its engines itself. */
    public static Share inFolder(Path folder, QueueManager.Capacity capacity, Function<EngineOptions, Host> hosting) {
        return share(realPath(folder), () -> QueueManager.open(folder, capacity, true, hosting));
    }

    /** Opens no link to a peer, so that a copy can be renewed before any peer has taken it for the original. */
    public static Share inStoppedFolder(Path folder) {
        return share(realPath(folder), () -> QueueManager.open(folder, QueueManager.Capacity.DEFAULT, false));
    }

    @Override
    public Share inMemory(String name) {
        return share(name, QueueManager::inMemory);
    }

    /** The same for every spelling of a folder, whether or not it exists yet. */
    private static Path realPath(Path folder) {
        try {
            return folder.toFile().getCanonicalFile().toPath();
        } catch (IOException e) {
            throw new LannerException(
                    ErrorCode.STORE_FAILED, "Cannot use the folder %s: %s.".formatted(folder, e.getMessage()), e);
        }
    }

    private static Share share(Object key, Supplier<QueueManager> opener) {
        synchronized (OPEN) {
            Shared shared = OPEN.computeIfAbsent(key, absent -> new Shared(key, opener.get()));
            shared.users++;
            var closed = new AtomicBoolean();
            return new Share() {
                @Override
                public Link connect(Link.Receiver receiver) {
                    return shared.manager.connect(receiver);
                }

                @Override
                public Link connect(Link.Receiver receiver, Visitor visitor) {
                    return shared.manager.connect(receiver, visitor);
                }

                @Override
                public Gateway openGateway(Endpoint endpoint) {
                    return shared.manager.openGateway(endpoint);
                }

                @Override
                public String listen(Endpoint endpoint) {
                    return shared.listen(endpoint);
                }

                @Override
                public void close() {
                    if (closed.compareAndSet(false, true)) {
                        shared.release();
                    }
                }
            };
        }
    }

    private static final class Shared {
        final Object key;
        final QueueManager manager;
        final Map<Endpoint, String> urls = new HashMap<>();
        int users;

        Shared(Object key, QueueManager manager) {
            this.key = key;
            this.manager = manager;
        }

        synchronized String listen(Endpoint endpoint) {
            return urls.computeIfAbsent(endpoint, manager::listen);
        }

        void release() {
            synchronized (OPEN) {
                if (--users == 0) {
                    OPEN.remove(key);
                    manager.close();
                }
            }
        }
    }
}
