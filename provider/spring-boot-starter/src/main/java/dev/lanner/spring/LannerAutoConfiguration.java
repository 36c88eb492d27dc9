package dev.lanner.spring;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.jms.JmsAutoConfiguration;
import org.springframework.boot.autoconfigure.jms.JmsPoolConnectionFactoryFactory;
import org.springframework.boot.autoconfigure.jms.JmsProperties;
import org.springframework.boot.autoconfigure.jms.JndiConnectionFactoryAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.jms.XAConnectionFactoryWrapper;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.core.io.ResourceLoader;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.connection.DelegatingConnectionFactory;

/**
 * Provides the connection factory on which Spring Boot builds {@code JmsTemplate} and {@code @JmsListener}.
 *
 * <p>Each bean depends on the one before it, so Spring closes them in the reverse order, the queue manager last.
 */
@AutoConfiguration(
        after = JndiConnectionFactoryAutoConfiguration.class,
        before = JmsAutoConfiguration.class,
        beforeName = "org.springframework.boot.actuate.autoconfigure.jms.JmsHealthContributorAutoConfiguration")
@ConditionalOnMissingBean(ConnectionFactory.class)
@EnableConfigurationProperties({LannerSettings.class, JmsProperties.class})
@Import(ActuatorConfiguration.class)
public class LannerAutoConfiguration {
    private static final String FACTORY = "jmsConnectionFactory";

    @Bean
    QueueManagerAccess lannerQueueManagerAccess(LannerSettings settings, ResourceLoader resources) {
        return new QueueManagerAccess(settings, Declarer.read(settings.declarations(), resources));
    }

    @Bean(name = {"lannerConnectionFactory", "nonXaJmsConnectionFactory"})
    LannerConnectionFactory lannerConnectionFactory(QueueManagerAccess access) {
        return access.newFactory();
    }

    /** Asks for the wrapper now and not in a condition, which would miss one that is configured later than this. */
    @Primary
    @Bean(FACTORY)
    @ConditionalOnMissingBean(name = FACTORY)
    ConnectionFactory jmsConnectionFactory(
            LannerConnectionFactory lanner,
            LannerSettings settings,
            JmsProperties jms,
            ObjectProvider<XAConnectionFactoryWrapper> jta)
            throws Exception {
        if (settings.pool().isEnabled()) {
            throw new IllegalStateException("lanner.pool.enabled needs the dependency org.messaginghub:pooled-jms."
                    + " Add it, or remove the setting.");
        }
        XAConnectionFactoryWrapper wrapper = jta.getIfAvailable();
        if (wrapper != null) {
            return wrapper.wrapConnectionFactory(lanner);
        }
        return jms.getCache().isEnabled() ? caching(lanner, jms.getCache()) : plain(lanner);
    }

    private static ConnectionFactory caching(ConnectionFactory lanner, JmsProperties.Cache cache) {
        var caching = new CachingConnectionFactory(lanner);
        caching.setCacheConsumers(cache.isConsumers());
        caching.setCacheProducers(cache.isProducers());
        caching.setSessionCacheSize(cache.getSessionCacheSize());
        return caching;
    }

    /** Were Lanner's factory this bean too, Spring would close it while other beans still need it. */
    private static ConnectionFactory plain(ConnectionFactory lanner) {
        var plain = new DelegatingConnectionFactory();
        plain.setTargetConnectionFactory(lanner);
        return plain;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(JmsPoolConnectionFactory.class)
    @ConditionalOnBooleanProperty("lanner.pool.enabled")
    static class Pooling {
        @Primary
        @Bean(name = FACTORY, destroyMethod = "stop")
        JmsPoolConnectionFactory pooledJmsConnectionFactory(
                LannerConnectionFactory lanner,
                LannerSettings settings,
                ObjectProvider<XAConnectionFactoryWrapper> jta) {
            if (jta.getIfAvailable() != null) {
                throw new IllegalStateException("lanner.pool.enabled would keep messages out of JTA transactions."
                        + " Remove it, and use the transaction manager's own pool.");
            }
            return new JmsPoolConnectionFactoryFactory(settings.pool()).createPooledConnectionFactory(lanner);
        }
    }
}
