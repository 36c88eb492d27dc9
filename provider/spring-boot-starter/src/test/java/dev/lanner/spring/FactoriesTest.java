package dev.lanner.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import org.junit.jupiter.api.Test;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.boot.jms.XAConnectionFactoryWrapper;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;

class FactoriesTest {
    @Test
    void cachesByDefaultWithSpringBootsSettings() {
        Applications.inMemory()
                .withPropertyValues("spring.jms.cache.session-cache-size=7")
                .run(application -> assertThat(
                                application.getBean(JmsTemplate.class).getConnectionFactory())
                        .isInstanceOfSatisfying(CachingConnectionFactory.class, cache -> {
                            assertThat(cache.getSessionCacheSize()).isEqualTo(7);
                            assertThat(cache.isCacheConsumers()).isFalse();
                        }));
    }

    @Test
    void cachingCanBeTurnedOff() {
        Applications.inMemory()
                .withPropertyValues("spring.jms.cache.enabled=false")
                .run(application -> assertThat(application.getBean(ConnectionFactory.class))
                        .isNotInstanceOf(CachingConnectionFactory.class));
    }

    @Test
    void poolsWhenAsked() {
        Applications.inMemory()
                .withPropertyValues("lanner.pool.enabled=true", "lanner.pool.max-connections=3")
                .run(application -> assertThat(
                                application.getBean(JmsTemplate.class).getConnectionFactory())
                        .isInstanceOfSatisfying(
                                JmsPoolConnectionFactory.class,
                                pool -> assertThat(pool.getMaxConnections()).isEqualTo(3)));
    }

    @Test
    void poolWithoutItsLibraryNamesIt() {
        Applications.inMemory()
                .withClassLoader(new FilteredClassLoader(JmsPoolConnectionFactory.class))
                .withPropertyValues("lanner.pool.enabled=true")
                .run(application ->
                        assertThat(application).getFailure().hasMessageContaining("org.messaginghub:pooled-jms"));
    }

    @Test
    void poolThatWouldBypassJtaIsRefused() {
        Applications.inMemory()
                .withBean(XAConnectionFactoryWrapper.class, () -> ConnectionFactory.class::cast)
                .withPropertyValues("lanner.pool.enabled=true")
                .run(application -> assertThat(application).getFailure().hasMessageContaining("out of JTA"));
    }

    @Test
    void standsBackForTheApplicationsOwnFactory() {
        Applications.inMemory()
                .withBean(LannerConnectionFactory.class, () -> new LannerConnectionFactory("lanner:memory:own"))
                .run(application -> assertThat(application)
                        .hasSingleBean(ConnectionFactory.class)
                        .doesNotHaveBean(QueueManagerAccess.class));
    }

    @Test
    void settingsAreDescribedForIdes() throws Exception {
        assertThat(new ClassPathResource("META-INF/spring-configuration-metadata.json").getContentAsString(UTF_8))
                .contains("\"lanner.url\"", "\"lanner.listen-port\"", "\"lanner.pool.max-connections\"")
                .contains("User to log in as.", "\"defaultValue\": \"lanner:embedded:lanner-data\"");
    }
}
