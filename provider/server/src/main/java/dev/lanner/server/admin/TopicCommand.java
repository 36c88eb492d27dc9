package dev.lanner.server.admin;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.operations.TopicJson;
import dev.lanner.operations.TopicStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "topic",
        description = {
            "Creates, changes, inspects and removes topics, their subscriptions and their member queues.",
            "A topic's settings are those of its subscriptions. Other commands name a topic as topic:NAME."
        })
public final class TopicCommand extends DestinationCommand {
    private static final String SUBSCRIPTION = "subscription:";

    TopicCommand() {
        super("topic", QueueName::topic);
    }

    @Command(description = "Lists the topics, each with the depth of its deepest subscription.")
    int list() {
        return root.manager().withClient(client -> {
            List<TopicStatus> topics = TopicStatus.all(client.admin());
            return root.report(
                    TopicFormat.table(topics),
                    topics.stream().map(TopicJson::of).toList());
        });
    }

    @Command(description = "Shows a topic's settings, subscriptions and member queues.")
    int show(@Parameters(paramLabel = "NAME") String name) {
        return root.manager().withClient(client -> {
            TopicStatus topic = TopicStatus.of(client.admin(), QueueName.topic(name));
            return root.report(TopicFormat.details(topic), TopicJson.of(topic));
        });
    }

    @Command(description = "Lists subscriptions, deepest first, with their consumers and what holds them up.")
    int subscriptions(
            @Parameters(paramLabel = "TOPIC", arity = "0..1", description = "Default: all topics.") @Nullable
                    String name) {
        return root.manager().withClient(client -> {
            List<TopicStatus> topics = name == null
                    ? TopicStatus.all(client.admin())
                    : List.of(TopicStatus.of(client.admin(), QueueName.topic(name)));
            List<TopicStatus.Subscription> subscriptions = TopicStatus.subscriptionsOf(topics);
            return root.report(
                    TopicFormat.subscriptionTable(subscriptions),
                    subscriptions.stream().map(TopicJson::of).toList());
        });
    }

    @Command(description = "Deletes a subscription and its messages, even if it has a consumer.")
    int unsubscribe(
            @Parameters(paramLabel = "SUBSCRIPTION", description = "As 'lanner topic subscriptions' shows it.")
                    String name) {
        QueueName queue =
                QueueName.parse(QueueName.foldCase(name).startsWith(SUBSCRIPTION) ? name : SUBSCRIPTION + name);
        return root.manager().withClient(client -> {
            long removed = client.admin().delete(queue);
            return root.reportChange(
                    "Deleted '%s'. Messages removed: %d.".formatted(queue, removed),
                    Map.of("name", queue.toString(), "removed", removed));
        });
    }

    @Command(
            name = "add-queue",
            description = "Has a queue get a copy of what is sent to the topic, as in a distribution list.")
    int addQueue(@Parameters(paramLabel = "TOPIC") String topic, @Parameters(paramLabel = "QUEUE") String queue) {
        return setMember(QueueName.topic(topic), QueueName.parse(queue), true);
    }

    @Command(name = "remove-queue", description = "Takes a queue out of the topic. It keeps its messages.")
    int removeQueue(@Parameters(paramLabel = "TOPIC") String topic, @Parameters(paramLabel = "QUEUE") String queue) {
        return setMember(QueueName.topic(topic), QueueName.parse(queue), false);
    }

    @Command(description = "Deletes a topic, its subscriptions and their messages. Its member queues stay.")
    int delete(@Parameters(paramLabel = "NAME") String name) {
        return remove(name, "Deleted", Admin::delete);
    }

    private int setMember(QueueName topic, QueueName queue, boolean member) {
        return root.manager().withClient(client -> {
            client.admin().setMember(topic, queue, member);
            return root.reportChange(
                    "Queue '%s' is %s '%s'.".formatted(queue, member ? "in" : "not in", topic),
                    Map.of("topic", topic.toString(), "queue", queue.toString(), "member", member));
        });
    }
}
