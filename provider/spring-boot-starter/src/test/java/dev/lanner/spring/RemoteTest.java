package dev.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanner.manager.QueueManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.autoconfigure.context.properties.ConfigurationPropertiesReportEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.env.EnvironmentEndpointAutoConfiguration;
import org.springframework.boot.actuate.context.properties.ConfigurationPropertiesReportEndpoint;
import org.springframework.boot.actuate.env.EnvironmentEndpoint;
import org.springframework.boot.actuate.health.HealthContributor;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jms.InvalidDestinationException;
import org.springframework.jms.core.JmsTemplate;

class RemoteTest {
    @Test
    void startsWithoutItsServerAndHealthFollowsIt() throws Exception {
        int port = Applications.freePort();
        Applications.at("lanner://localhost:" + port + "?createQueues=true&clientId=shop")
                .run(application -> {
                    assertThat(application).hasSingleBean(HealthContributor.class);
                    assertThat(Applications.health(application).getStatus()).isEqualTo(Status.DOWN);
                    try (var server = QueueManager.inMemory()) {
                        server.listen(port);
                        application.getBean(JmsTemplate.class).convertAndSend("orders", "tea");
                        assertThat(Applications.health(application).getStatus()).isEqualTo(Status.UP);
                    }
                    assertThat(Applications.health(application).getStatus()).isEqualTo(Status.DOWN);
                    assertThat(Applications.health(application).getDetails())
                            .containsEntry("address", "lanner://localhost:" + port)
                            .containsEntry("code", "UNAVAILABLE");
                });
    }

    @Test
    void serversQueuesAreNotCreatedUnasked() {
        try (var server = QueueManager.inMemory()) {
            Applications.at("lanner://localhost:" + server.listen(0).getPort()).run(application -> {
                JmsTemplate jms = application.getBean(JmsTemplate.class);
                assertThatThrownBy(() -> jms.convertAndSend("orders", "tea"))
                        .isInstanceOf(InvalidDestinationException.class);
            });
        }
    }

    @Test
    void wrongUrlStopsTheStartWithoutShowingAPassword() {
        Applications.at("lanner://shop:sesame@localhost")
                .run(application -> assertThat(application)
                        .getFailure()
                        .hasMessageContaining("Invalid URL")
                        .hasMessageNotContaining("sesame"));
    }

    @Test
    void passwordIsHiddenEvenWhereValuesAreShown() throws Exception {
        var variables = Map.<String, Object>of("LANNER_USER", "clerk", "LANNER_PASSWORD", "sesame");
        Applications.at("lanner://localhost:" + Applications.freePort())
                .withInitializer(application -> application
                        .getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment", variables)))
                .withConfiguration(AutoConfigurations.of(
                        EnvironmentEndpointAutoConfiguration.class,
                        ConfigurationPropertiesReportEndpointAutoConfiguration.class))
                .withPropertyValues(
                        "spring.jmx.enabled=true",
                        "management.endpoints.jmx.exposure.include=*",
                        "management.endpoint.env.show-values=always",
                        "management.endpoint.configprops.show-values=always")
                .run(application -> {
                    var json = new ObjectMapper().findAndRegisterModules();
                    for (Object shown : List.of(
                            application.getBean(EnvironmentEndpoint.class).environment(null),
                            application
                                    .getBean(ConfigurationPropertiesReportEndpoint.class)
                                    .configurationProperties(),
                            application.getBean(LannerSettings.class).toString())) {
                        assertThat(json.writeValueAsString(shown))
                                .contains("clerk")
                                .doesNotContain("sesame");
                    }
                });
    }
}
