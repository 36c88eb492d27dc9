package dev.lanner.jms.jndi;

import dev.lanner.core.name.Quoted;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.jms.message.LannerTopic;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSRuntimeException;
import javax.naming.ConfigurationException;
import org.jspecify.annotations.Nullable;

/** Makes administered objects from settings. A failure names the setting. */
final class Administered {
    private Administered() {}

    static LannerConnectionFactory factory(String setting, String url, @Nullable String user, @Nullable String password)
            throws ConfigurationException {
        try {
            var factory = new LannerConnectionFactory(url.strip());
            factory.setUserName(user);
            factory.setPassword(password);
            return factory;
        } catch (JMSRuntimeException cause) {
            throw wrong(setting, cause);
        }
    }

    static LannerQueue queue(String setting, @Nullable String name) throws ConfigurationException {
        try {
            return LannerQueue.named(name);
        } catch (InvalidDestinationException cause) {
            throw wrong(setting, cause);
        }
    }

    static LannerTopic topic(String setting, @Nullable String name) throws ConfigurationException {
        try {
            return LannerTopic.named(name);
        } catch (InvalidDestinationException cause) {
            throw wrong(setting, cause);
        }
    }

    private static ConfigurationException wrong(String setting, Exception cause) {
        var failure = new ConfigurationException(Quoted.of(setting) + " is wrong. " + cause.getMessage());
        failure.setRootCause(cause);
        return failure;
    }
}
