package dev.lanner.servers;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A queue manager as a program outside the server sees it. Each call connects anew. */
final class Outside implements AutoCloseable {
    final String url;
    private final LannerConnectionFactory factory;

    Outside(String url) {
        this.url = url;
        factory = new LannerConnectionFactory(url);
    }

    void create(QueueSettings settings, String... queues) {
        for (String queue : queues) {
            administer(admin -> {
                admin.create(QueueName.parse(queue), settings);
                return null;
            });
        }
    }

    QueueStatus status(String queue) {
        return administer(admin -> admin.describe(QueueName.parse(queue)));
    }

    List<String> queues() {
        return administer(Admin::list).stream().map(QueueStatus::name).toList();
    }

    List<BranchStatus> branches() {
        return administer(Admin::branches);
    }

    List<String> drain(String queue) {
        try (JMSContext context = factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
            return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }

    void send(String queue, String text, String replyTo) {
        try (JMSContext context = factory.createContext()) {
            context.createProducer().setJMSReplyTo(context.createQueue(replyTo)).send(context.createQueue(queue), text);
        }
    }

    String receive(String queue) {
        try (JMSContext context = factory.createContext()) {
            return context.createConsumer(context.createQueue(queue)).receiveBody(String.class, 30_000);
        }
    }

    @Override
    public void close() {
        factory.close();
    }

    private <T> T administer(Function<Admin, T> call) {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            return call.apply(client.admin());
        }
    }
}
