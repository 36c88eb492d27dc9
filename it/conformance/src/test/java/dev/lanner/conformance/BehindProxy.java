package dev.lanner.conformance;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.nio.file.Path;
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

    void restart() {
        restart("first");
    }
}
