package dev.lanner.benchmark.provider;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;

/** Lanner, on its defaults. Its server is the ordinary command. */
public final class Lanner {
    private Lanner() {}

    public static ConnectionFactory connect(int port) throws Exception {
        return factory("lanner://127.0.0.1:" + port);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        return factory("lanner:embedded:" + folder);
    }

    private static ConnectionFactory factory(String url) {
        return new LannerConnectionFactory(url + "?createQueues=true");
    }
}
