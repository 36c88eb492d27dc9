package dev.lanner.jms.jndi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.jms.message.LannerTopic;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.StringReader;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import javax.naming.CompositeName;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NameClassPair;
import javax.naming.NameNotFoundException;
import javax.naming.OperationNotSupportedException;
import javax.naming.Reference;
import javax.naming.Referenceable;
import javax.naming.StringRefAddr;
import javax.naming.spi.NamingManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("BanJNDI") // The context is our own, and reaches nothing.
class JndiTest {
    @Test
    void theFactoryAloneGivesTheStandardAndTheDynamicNames() throws Exception {
        Context context = context("");
        assertThat(((LannerConnectionFactory) context.lookup("ConnectionFactory")).getUrl())
                .isEqualTo("lanner://localhost:18010");
        assertThat(context.lookup("XAConnectionFactory")).isSameAs(context.lookup("TopicConnectionFactory"));
        assertThat(((Queue) context.lookup("dynamicQueues/Orders")).getQueueName())
                .isEqualTo("Orders");
        assertThat(((Topic) context.lookup(new CompositeName("dynamicTopics/eu/Prices"))).getTopicName())
                .isEqualTo("eu/Prices");
    }

    @Test
    void entriesNameFactoriesQueuesAndTopics() throws Exception {
        Context context = context("""
                java.naming.provider.url = lanner:memory:a
                java.naming.security.principal = ann
                connectionFactory.jms/Same =
                connectionfactory.jms/Other = lanner:memory:b
                queue.jms/Orders = orders.eu\s
                topic.jms/Prices = prices
                """);
        assertThat(context.lookup("jms/Same"))
                .isSameAs(context.lookup("ConnectionFactory"))
                .hasFieldOrPropertyWithValue("url", "lanner:memory:a");
        assertThat(context.lookup("jms/Other"))
                .hasFieldOrPropertyWithValue("url", "lanner:memory:b")
                .hasFieldOrPropertyWithValue("userName", "ann");
        assertThat(context.lookup("jms/Orders")).isEqualTo(LannerQueue.named("orders.eu"));
        assertThat(context.lookup("jms/Prices")).isEqualTo(LannerTopic.named("prices"));
        assertThat(Collections.list(context.list("")))
                .extracting(NameClassPair::getName)
                .contains("jms/Orders", "ConnectionFactory");
    }

    @Test
    void anUnknownNameListsTheKnownOnesAndNothingCanBeBound() throws Exception {
        Context context = context("queue.orders = orders");
        assertThatThrownBy(() -> context.lookup("order"))
                .isInstanceOf(NameNotFoundException.class)
                .hasMessageContainingAll("'order'", "orders", "jndi.properties");
        assertThatThrownBy(() -> context.bind("a", "b")).isInstanceOf(OperationNotSupportedException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"queue.a = a,b", "topic.a =", "connectionFactory.a = tcp://a", "java.naming.provider.url = a"})
    void aBadEntryFailsAtOnceAndIsNamed(String entry) {
        assertThatThrownBy(() -> context(entry))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(entry.substring(0, entry.indexOf(' ')));
    }

    @Test
    void anotherProviderCanStoreAdministeredObjectsButGetsNoPassword() throws Exception {
        for (Referenceable destination : List.of(LannerQueue.named("Orders"), LannerTopic.named("Prices"))) {
            assertThat(resolve(destination.getReference()))
                    .isEqualTo(destination)
                    .hasToString(destination.toString());
        }
        var factory = new LannerConnectionFactory("lanner:memory:a");
        factory.setUserName("ann");
        factory.setPassword("sesame");
        assertThat(factory.getReference().toString()).doesNotContain("sesame");
        assertThat(resolve(factory.getReference()))
                .hasFieldOrPropertyWithValue("url", "lanner:memory:a")
                .hasFieldOrPropertyWithValue("userName", "ann");
    }

    @Test
    void aReferenceMayNameTheStandardInterface() throws Exception {
        String reader = LannerObjectFactory.class.getName();
        var name = new StringRefAddr("name", "prices");
        assertThat(resolve(new Reference("jakarta.jms.Topic", name, reader, null)))
                .isEqualTo(LannerTopic.named("prices"));
        assertThat(resolve(new Reference("java.util.Queue", name, reader, null)))
                .isNull();
    }

    private static Object resolve(Reference reference) throws Exception {
        return NamingManager.getObjectInstance(reference, null, null, null);
    }

    private static Context context(String entries) throws Exception {
        var environment = new Properties();
        environment.load(new StringReader(entries));
        environment.put(Context.INITIAL_CONTEXT_FACTORY, LannerInitialContextFactory.class.getName());
        return new InitialContext(environment);
    }
}
