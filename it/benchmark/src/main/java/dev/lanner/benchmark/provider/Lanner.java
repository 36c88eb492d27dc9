package dev.lanner.benchmark.provider;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;

/** Lanner, on its defaults. Its server is the ordinary command. */
public final class Lanner {
    private static final String OPTIONS = "?createQueues=true";

    private Lanner() {}

    public static LannerConnectionFactory connect(int port) throws Exception {
        return new LannerConnectionFactory(url(port));
    }

    public static String url(int port) {
        return "lanner://127.0.0.1:" + port + OPTIONS;
    }

    public static XAConnectionFactory connectXa(int port) throws Exception {
        return connect(port);
    }

    public static ConnectionFactory embed(Path folder) throws Exception {
        return new LannerConnectionFactory("lanner:embedded:" + folder + OPTIONS);
    }
}
