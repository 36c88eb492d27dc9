package dev.lanner.benchmark.provider;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;

/** Lanner, on its defaults. Its server is the ordinary command. */
public final class Lanner {
    private Lanner() {}

    public static LannerConnectionFactory connect(int port) throws Exception {
        return factory("lanner://127.0.0.1:" + port);
    }

    public static XAConnectionFactory connectXa(int port) throws Exception {
        return connect(port);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        return factory("lanner:embedded:" + folder);
    }

    private static LannerConnectionFactory factory(String url) {
        return new LannerConnectionFactory(url + "?createQueues=true");
    }
}
