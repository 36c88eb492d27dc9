package dev.lanner.client.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.protocol.ConnectionState;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Stamp;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ExchangeTest {
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> pinged = new CompletableFuture<>();
    private Exchange exchange;

    /** Two writers would share the link's buffer, and a later answer would confirm the requests that they lost. */
    @Test
    void nobodyWritesUntilTheHelloHasLeftEvenIfItIsAnsweredSooner() {
        exchange = new Exchange(
                "here",
                (listener, patience) -> new AnswersEarly(),
                Duration.ofSeconds(20),
                alarms -> new ConnectionState(UUID.randomUUID(), Login.NONE, false, queue -> "", alarms));
        exchange.connect();
        pinged.join();
        exchange.end("The test is over");

        assertThat(events).startsWith("hello begins", "hello ends", "ping");
    }

    private final class AnswersEarly implements Transport {
        @Override
        public void write(List<Request> requests) {
            if (requests.get(0) instanceof Request.Hello) {
                events.add("hello begins");
                var welcome = new Response.Welcome(UUID.randomUUID(), Stamp.NONE, 1, 1_000, true, false, List.of());
                exchange.received(this, List.of(welcome));
                CompletableFuture.runAsync(() -> exchange.run(exchange.state()::ping))
                        .join();
                events.add("hello ends");
            } else {
                events.add("ping");
                pinged.complete(true);
            }
        }

        @Override
        public void close() {}
    }
}
