package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;

/** Messages that stay in the store through every fault, where the workload's leave at once. One connection sends all. */
final class Backlog implements AutoCloseable {
    private final LannerConnectionFactory factory;
    private final JMSContext context;
    private final Queue queue;
    private int sent;

    Backlog(Cluster cluster, int messages) throws JMSException {
        factory = new LannerConnectionFactory(cluster.url() + "&timeout=" + Cluster.PATIENCE.toSeconds() + "s");
        context = factory.createContext();
        queue = context.createQueue("backlog");
        try (JMSContext batch = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            while (sent < messages) {
                batch.createProducer().send(queue, Cargo.pack(batch, sent++));
            }
            batch.commit();
        }
    }

    /** Returns when the cluster has confirmed one more. No failover may make this throw. */
    void send() throws JMSException {
        context.createProducer().send(queue, Cargo.pack(context, sent++));
    }

    /** Each must come once, whole and in order. */
    void drain() throws JMSException {
        try (JMSContext batch = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            JMSConsumer consumer = batch.createConsumer(queue);
            for (int number = 0; number < sent; number++) {
                Message message = consumer.receive(Cluster.PATIENCE.toMillis());
                assertThat(message).as("message %d of the backlog", number).isNotNull();
                assertThat(Cargo.unpack(message)).isEqualTo(number);
            }
            assertThat(consumer.receiveNoWait()).isNull();
            batch.acknowledge();
        }
    }

    @Override
    public void close() {
        try (factory) {
            context.close();
        }
    }
}
