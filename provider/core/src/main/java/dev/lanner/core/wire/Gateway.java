package dev.lanner.core.wire;

import java.nio.channels.ServerSocketChannel;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A port on which other code in the queue manager's JVM speaks another protocol. It is opened under the rules of the
 * queue manager's own port, and has the same certificates. Any thread may call it.
 */
public interface Gateway extends AutoCloseable {
    /** Bound already. */
    ServerSocketChannel channel();

    /** Host and port, as a URL has them. */
    String authority();

    /** The host names that are known to mean this machine: its own, the endpoint's and the certificate's. */
    List<String> hostNames();

    boolean isEncrypted();

    /** For one connection to an encrypted port, with the certificate as last renewed. */
    SSLEngine newEngine();

    /** Null if the client showed no certificate. Throws if it showed one that is not good. */
    @Nullable
    String certifiedUser(SSLSession session);

    boolean hasUsers();

    /**
     * The token in this file of the data folder. A missing file is made with {@code fresh} in it, for only its owner
     * to read. A queue manager without a folder gives {@code fresh}.
     */
    String keptToken(String file, String fresh);

    @Override
    void close();
}
