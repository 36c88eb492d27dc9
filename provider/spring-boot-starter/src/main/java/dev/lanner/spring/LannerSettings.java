package dev.lanner.spring;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.jms.JmsPoolConnectionFactoryProperties;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code lanner.*} settings. The descriptions below are what an IDE shows.
 *
 * @param url Where the queue manager is: lanner://HOST, lanners://HOST for TLS, lanner:embedded:DIR, or
 *     lanner:memory:NAME. Options follow a question mark.
 * @param user User to log in as.
 * @param password Password of the user.
 * @param listenPort Loopback port on which an embedded queue manager also serves the lanner command and other programs.
 * @param name Name by which peers know the embedded queue manager, as in replies@shop1.
 * @param peers Other queue managers, by name, to which the embedded one forwards messages.
 * @param directory Peer that holds the directory of public queues.
 * @param declarations TOML file of the queues, topics, groups and rights to have at the start, such as
 *     classpath:lanner.toml. A name with no prefix is a file.
 * @param pool Pooling with org.messaginghub:pooled-jms, in place of Spring's caching.
 */
@ConfigurationProperties("lanner")
public record LannerSettings(
        @DefaultValue("lanner:embedded:lanner-data") String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable Integer listenPort,
        @Nullable String name,
        @DefaultValue Map<String, Peer> peers,
        @Nullable String directory,
        @Nullable String declarations,
        @DefaultValue @NestedConfigurationProperty JmsPoolConnectionFactoryProperties pool) {
    /**
     * The way to another queue manager.
     *
     * @param url Where it listens: lanners://HOST, or lanner://HOST on loopback.
     * @param password Password of the user there that has this queue manager's name.
     * @param via Peer that passes messages on to it, in place of a URL.
     */
    public record Peer(
            @Nullable String url,
            @Nullable String password,
            @Nullable String via) {
        @Override
        public String toString() {
            return "Peer[via=" + via + "]";
        }
    }

    @Override
    public String toString() {
        return "LannerSettings[user=" + user + "]";
    }
}
