package dev.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.manager.QueueManager;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jms.JmsSecurityException;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.SendTo;

/** The server has users and TLS, and its URL pins its key. */
class LoginTest {
    @AutoClose
    final QueueManager server = QueueManager.inMemory();

    private String url;

    static class Clerk {
        @JmsListener(destination = "orders")
        @SendTo("confirmations")
        String confirm(String order, @Header("JMSXUserID") String sender) {
            return order + " for " + sender;
        }
    }

    @BeforeEach
    void addUsers() {
        url = server.listen(Endpoint.loopback(0).withTls()) + "&createQueues=true";
        try (var connector = new Connector(LannerUrl.parse(url));
                var client = connector.connect(Login.NONE)) {
            PasswordHash quick = PasswordHash.of("open sesame", 1);
            client.security().addUser("admin", quick, true);
            client.security().addUser("shop", quick, false);
            client.security().changeRights(SecurityChange.How.ALLOW, "shop", Set.of(Right.CREATE), "system$");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lanner.pool.enabled=false", "lanner.pool.enabled=true"})
    void templateListenersAndHealthAllLogIn(String setting) {
        shop("open sesame").withPropertyValues(setting).withBean(Clerk.class).run(application -> {
            JmsTemplate jms = application.getBean(JmsTemplate.class);
            jms.convertAndSend("orders", "tea");
            assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("tea for shop");
            assertThat(Applications.health(application).getStatus()).isEqualTo(Status.UP);
        });
    }

    @Test
    void wrongPasswordIsReportedAndNotShown() {
        shop("open barley").run(application -> {
            Health health = Applications.health(application);
            assertThat(health.getStatus()).isEqualTo(Status.DOWN);
            assertThat(health.toString()).contains("LOGIN_REFUSED").doesNotContain("barley");
            assertThatThrownBy(() -> application.getBean(JmsTemplate.class).convertAndSend("orders", "tea"))
                    .isInstanceOf(JmsSecurityException.class)
                    .hasMessageNotContaining("barley");
        });
    }

    @Test
    void serverWithAnotherKeyIsRefused() {
        url = url.replaceFirst("pin=\\p{XDigit}+", "pin=" + "0".repeat(64));
        shop("open sesame")
                .run(application -> assertThat(Applications.health(application).getDetails())
                        .containsEntry("code", "TLS_FAILED"));
    }

    private ApplicationContextRunner shop(String password) {
        return Applications.at(url).withPropertyValues("lanner.user=shop", "lanner.password=" + password);
    }
}
