package dev.lanner.spring;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.UUID;
import org.springframework.boot.actuate.autoconfigure.jms.JmsHealthContributorAutoConfiguration;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jms.JmsAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

final class Applications {
    private Applications() {}

    static ApplicationContextRunner at(String url) {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        LannerAutoConfiguration.class,
                        JmsAutoConfiguration.class,
                        JmsHealthContributorAutoConfiguration.class))
                .withPropertyValues(
                        "lanner.url=" + url,
                        "spring.jms.template.receive-timeout=20s",
                        "spring.jms.listener.receive-timeout=20ms");
    }

    static ApplicationContextRunner inMemory() {
        return at("lanner:memory:" + UUID.randomUUID());
    }

    static Health health(ApplicationContext application) {
        return application.getBean(HealthIndicator.class).health();
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
