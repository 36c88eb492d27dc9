package dev.lanner.benchmark.provider;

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

    private static ConnectionFactory factory(String url) throws Exception {
        return Class.forName("dev.lanner.jms.LannerConnectionFactory")
                .asSubclass(ConnectionFactory.class)
                .getConstructor(String.class)
                .newInstance(url + "?createQueues=true");
    }
}
