package dev.lanner.conformance;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager on disk. {@code remote} reaches it through a faulty proxy, and everything else directly. */
abstract class BehindProxy extends Fixture {
    @TempDir
    Path folder;

    FaultyProxy proxy;
    LannerConnectionFactory remote;
    private QueueManager manager;
    private FaultyProxy sound;

    @BeforeEach
    void startQueueManager() throws IOException {
        manager = QueueManager.open(folder.resolve("first"));
        closeLater(() -> manager.close());
        int port = manager.listen(0).getPort();
        sound = closeLater(new FaultyProxy(port));
        proxy = closeLater(new FaultyProxy(port));
        use(sound.url());
        remote = factory(proxy.url());
    }

    /** The proxies keep their ports, so nobody else can take a port while the queue manager is away. */
    void restart(String store) {
        proxy.down();
        sound.down();
        manager.close();
        manager = QueueManager.open(folder.resolve(store));
        int port = manager.listen(0).getPort();
        proxy.upTo(port);
        sound.upTo(port);
    }

    /** Fills with what the clients of {@code remote} log from now on. */
    List<String> logAboutProxy() {
        List<String> lines = new CopyOnWriteArrayList<>();
        var handler = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord entry) {
                String line = new SimpleFormatter().formatMessage(entry);
                if (line.contains(proxy.url())) {
                    lines.add(line);
                }
            }
        };
        LOG.addHandler(handler);
        closeLater(() -> LOG.removeHandler(handler));
        return lines;
    }

    void restart() {
        restart("first");
    }
}
