package dev.lanner.conformance;

import dev.lanner.manager.QueueManager;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each test of a subclass in-process and over TCP, against a queue manager of its own. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"memory", "tcp"})
abstract class OnEachTransport extends Fixture {
    @Parameter
    String transport;

    @BeforeEach
    void startQueueManager() {
        use(
                transport.equals("memory")
                        ? "lanner:memory:" + UUID.randomUUID()
                        : "lanner://127.0.0.1:"
                                + closeLater(QueueManager.inMemory()).listen(0).getPort());
    }
}
