package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.wire.QueueProperties.Kind;
import jakarta.jms.JMSContext;
import jakarta.resource.spi.ResourceAdapterInternalException;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class DeclarationsTest extends InServer {
    private static final String LEDGER = "[[queue]]\nname = 'ledger'\nkind = 'transactional'";

    @Test
    void fileDecidesTheKindOfAQueueThatIsInJndiToo() throws Exception {
        replaceAdapter(LEDGER);
        declare(adapter, "ledger");

        start(adapter);

        assertThat(status("ledger").properties().kind()).isEqualTo(Kind.TRANSACTIONAL);
        awaitLogged("Created queue 'ledger'");
    }

    @Test
    void queueManagerThatIsAwayGetsTheFileBeforeTheQueuesInJndi() throws Exception {
        replaceAdapter(LEDGER);
        stopQueueManager();
        start(adapter);
        declare(adapter, "ledger");
        declare(adapter, "other");

        startQueueManager();

        eventually(() -> assertThat(queuesAt(url)).contains("ledger", "other"));
        assertThat(status("ledger").properties().kind()).isEqualTo(Kind.TRANSACTIONAL);
    }

    @Test
    void firstConnectionAfterAnOutageFindsTheFileApplied() throws Exception {
        replaceAdapter(LEDGER);
        stopQueueManager();
        start(adapter);
        startQueueManager();

        try (JMSContext context = factory(null).createContext()) {
            context.createProducer().send(context.createQueue("ledger"), "entry");
        }

        assertThat(status("ledger").messages()).isOne();
    }

    @Test
    void mistakeFailsTheStartWithItsLine() throws Exception {
        replaceAdapter("[[queue]]\nnmae = 'orders'");
        assertThatThrownBy(() -> start(adapter))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContainingAll("property Declarations", "line 2", "'name'?");

        replaceAdapter(LEDGER.replace("ledger", "orders"));
        assertThatThrownBy(() -> start(adapter))
                .isInstanceOf(ResourceAdapterInternalException.class)
                .hasMessageContainingAll("line 3", "fixed at creation");
    }

    private void replaceAdapter(String file) throws IOException {
        adapter.stop();
        adapter = new LannerResourceAdapter();
        adapter.setUrl(url);
        adapter.setDeclarations(
                Files.writeString(folder.resolve("queues.toml"), file).toString());
    }
}
