package dev.lanner.benchmark.provider;

import org.jspecify.annotations.Nullable;

/** A broker's loopback port. With keys, the port has TLS, and clients log in as {@link Keys#USER}. */
public record Address(int port, @Nullable Keys keys) {
    String hostAndPort() {
        return "127.0.0.1:" + port;
    }
}
