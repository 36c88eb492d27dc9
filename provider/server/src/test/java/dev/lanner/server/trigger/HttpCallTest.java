package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HttpCallTest extends Bench {
    private static final String PARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
    private static final Map<String, Object> TRACE = Map.of("traceparent", PARENT, "tracestate", "a=1,b@c=x%20y");

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String url = "url = 'http://127.0.0.1:" + server.getAddress().getPort() + "/hook'\n";
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile HttpHandler answer = exchange -> exchange.sendResponseHeaders(204, -1);

    private record Request(String line, Headers headers, String body) {}

    HttpCallTest() throws IOException {
        server.createContext("/", this::serve);
        server.start();
        createOrders();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @Test
    void postsTheBodyAndKeepsHeaderValuesText() {
        MessageId id = send(Map.of(
                "body",
                "größe",
                "label",
                " 5% ü\r\nX-Forged: 1",
                "properties",
                Map.of("traceparent", "x\r\nX-Forged: 1")));
        start("retrieval", url + "headers = { Authorization = 'Bearer abc', X-Label = '{label}' }");

        awaitOrders(0, 0);
        assertThat(requests).singleElement().satisfies(request -> {
            assertThat(request.line()).isEqualTo("POST /hook");
            assertThat(request.body()).isEqualTo("größe");
            assertThat(request.headers().getFirst("Content-Type")).isEqualTo("text/plain; charset=utf-8");
            assertThat(request.headers().getFirst("Authorization")).isEqualTo("Bearer abc");
            assertThat(request.headers().getFirst("Lanner-Message-Id")).isEqualTo(id.toString());
            assertThat(request.headers().getFirst("X-Label")).isEqualTo("%205%25 %C3%BC%0D%0AX-Forged: 1");
            assertThat(request.headers()).doesNotContainKeys("X-Forged", "traceparent");
        });
    }

    @Test
    void redirectIsAFailureAndIsNotFollowed() {
        answer = exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(307, 0);
            exchange.getResponseBody().write("moved".getBytes(UTF_8));
        };
        send("a");
        start("retrieval", url + "method = 'PUT'");

        awaitOrders(0, 1);
        assertThat(requests).extracting(Request::line).containsExactly("PUT /hook", "PUT /hook", "PUT /hook");
        assertThat(lastError()).contains("307", "not followed", "'moved'");
    }

    @Test
    void endlessAnswerIsDroppedAtTheTimeout() {
        var dropped = new AtomicInteger();
        answer = exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                while (true) {
                    exchange.getResponseBody().write(new byte[8192]);
                }
            } finally {
                dropped.incrementAndGet();
            }
        };
        send("a");
        start("peeking", url + "timeout = '500ms'");

        assertThat(lastError()).contains("timeout of 500ms");
        eventually(() -> assertThat(dropped).hasValue(requests.size()));
    }

    @Test
    void connectionThatEndsWithoutAnAnswerFailsTheAction() {
        answer = exchange -> {};
        send("a");
        start("retrieval", url);

        awaitOrders(0, 1);
        assertThat(lastError()).contains("no answer");
    }

    @Test
    void traceContextSurvivesASendACallPoisonAndADeadLetter() {
        answer = exchange -> exchange.sendResponseHeaders(503, -1);
        send(Map.of("body", "a", "properties", TRACE));
        start("retrieval", url);
        awaitOrders(0, 1);
        assertThat(requests)
                .hasSize(3)
                .allSatisfy(request -> TRACE.forEach((header, value) ->
                        assertThat(request.headers().getFirst(header)).isEqualTo(value)));

        client.start();
        var poisoned = Objects.requireNonNull(
                Source.untilCommit(session.subscribe(ORDERS.poison(), "").receive()));
        session.rejectAtCommit(poisoned.queued().ref());
        session.commit();

        assertThat(List.of(poisoned, contents(QueueName.DEAD_LETTER).get(0)))
                .allSatisfy(message ->
                        assertThat(MessageView.of(message.bytes()).properties()).isEqualTo(TRACE));
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(new Request(
                    exchange.getRequestMethod() + " " + exchange.getRequestURI(), exchange.getRequestHeaders(), body));
            answer.handle(exchange);
        }
    }
}
