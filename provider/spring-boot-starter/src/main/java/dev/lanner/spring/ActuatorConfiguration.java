package dev.lanner.spring;

import dev.lanner.core.error.LannerException;
import java.util.regex.Pattern;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What Lanner adds to Actuator, if the application has it. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
class ActuatorConfiguration {
    private static final Pattern SECRET = Pattern.compile("lanner[._].*password", Pattern.CASE_INSENSITIVE);

    /** Takes the place of Spring Boot's, which asks the cached connection and so says UP all through an outage. */
    @Bean
    @ConditionalOnEnabledHealthIndicator("jms")
    @ConditionalOnMissingBean(name = {"jmsHealthIndicator", "jmsHealthContributor"})
    HealthIndicator jmsHealthIndicator(QueueManagerAccess access) {
        return () -> {
            var health = Health.up().withDetail("provider", "Lanner").withDetail("address", access.address());
            try {
                access.check();
            } catch (LannerException failure) {
                health.down().withDetail("code", failure.code().name()).withDetail("error", failure.getMessage());
            }
            return health.build();
        };
    }

    /** Holds even if the application lets the env and configprops endpoints show values. */
    @Bean
    SanitizingFunction lannerSanitizingFunction() {
        return SanitizingFunction.sanitizeValue().ifKeyMatches(SECRET);
    }
}
