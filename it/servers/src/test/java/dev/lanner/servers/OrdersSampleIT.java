package dev.lanner.servers;

import static dev.lanner.servers.SharedServer.queueManager;
import static dev.lanner.servers.SharedServer.server;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ArquillianExtension.class)
class OrdersSampleIT {
    @Test
    void booksAndConfirmsAnOrderOrDoesNeither() throws Exception {
        server.deploy(Project.ORDERS);
        try {
            assertThat(server.get("/orders/")).isEqualTo("[]");
            assertThat(order("two teas")).startsWith("201 Booked two teas as order ");
            assertThat(order("unicorn")).startsWith("202 ");
            assertThat(order(" ")).startsWith("400 ");

            assertThat(server.get("/orders/")).containsOnlyOnce("two teas").doesNotContain("unicorn");
            assertThat(queueManager.status("orders").messages()).isOne();
            assertThat(queueManager.status("confirmations").messages()).isZero();
        } finally {
            server.undeploy("orders.war");
        }
    }

    private static String order(String item) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(server.uri("/orders/"))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Duration.ofMinutes(1))
                .header("Content-Type", "text/plain")
                .POST(HttpRequest.BodyPublishers.ofString(item))
                .build();
        var response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        return response.statusCode() + " " + response.body();
    }
}
