package dev.lanner.spring;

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
 * @param pool Pooling with org.messaginghub:pooled-jms, in place of Spring's caching.
 */
@ConfigurationProperties("lanner")
public record LannerSettings(
        @DefaultValue("lanner:embedded:lanner-data") String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable Integer listenPort,
        @DefaultValue @NestedConfigurationProperty JmsPoolConnectionFactoryProperties pool) {
    @Override
    public String toString() {
        return "LannerSettings[user=" + user + "]";
    }
}
