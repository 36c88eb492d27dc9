package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.peer.PeerCommands;
import dev.lanner.manager.engine.queue.Feed;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.store.Replication;

/** A session's commands that create, change and delete queues, users and peers. */
final class Administration {

    private static final int TEMPORARY_QUEUES_MAX = 10_000;
    private static final int FEW_TEMPORARY_QUEUES = 64;

    private final SessionLog log;
    private final Client client;
    private final Connection connection;
    private final Lookup lookup;
    private final Permit permit;
    private final Services services;
    private final Queues queues;

    Administration(SessionLog log, Client client, Connection connection, Services services) {
        this.connection = connection;
        lookup = connection.lookup();
        permit = connection.permit();
        this.log = log;
        this.client = client;
        this.services = services;
        queues = services.queues();
    }

    /** Returns the answer's value. */
    long change(Operation operation, long number) {
        long value = 0;
        if (operation instanceof QueueOperation.CreateQueue create) {
            create(QueueName.parse(create.queue()), create);
        } else if (operation instanceof QueueOperation.SetQueue set) {
            Queue queue = lookup.existing(set.queue(), Right.PROPERTIES);
            Feed feed = queue.feed();
            if (feed != null) { // A subscription's quota and requirements bind the topic's senders.
                permit.require(Right.PROPERTIES, feed.topic());
            }
            if (queue.definition().revision() == set.revision()) {
                queues.change(queue, set.settings(), set.properties());
                services.topics().passOnSettings(queue);
                permit.audit(
                        "queue-changed",
                        "queue",
                        queue.name(),
                        "revision",
                        queue.definition().revision());
                value = 1;
            }
        } else if (operation instanceof ManagerOperation.SetMachineQuota quota) {
            permit.requireOnMachine(Right.PROPERTIES);
            queues.quotas().setMachineQuota(quota.bytes());
            permit.audit("machine-changed", "quota", quota.bytes());
        } else if (operation instanceof ManagerOperation.ChangeCluster cluster) {
            changeCluster(cluster.change());
        } else if (operation instanceof QueueOperation.DeleteQueue delete) {
            value = delete(lookup.existing(delete.queue(), Right.DELETE));
        } else if (operation instanceof QueueOperation.PurgeQueue purge) {
            Queue queue = Uses.requireQueue(lookup.existing(purge.queue(), Right.RECEIVE));
            value = queues.purge(queue);
            permit.audit("queue-purged", "queue", queue.name(), "messages", value);
            services.dispatchers().recallReadAhead(queue);
        } else if (operation instanceof QueueOperation.PauseQueue pause) {
            Queue queue = Uses.requireQueue(lookup.existing(pause.queue(), Right.PROPERTIES));
            queue.setPaused(pause.paused());
            permit.audit(pause.paused() ? "queue-paused" : "queue-resumed", "queue", queue.name());
        } else if (operation instanceof QueueOperation.DropSubscription drop) {
            services.subscriptions().drop(drop.clientId(), drop.name(), permit);
        } else if (operation instanceof QueueOperation.SetMember set) {
            setMember(set);
        } else if (operation instanceof ManagerOperation.ChangePeers change) {
            new PeerCommands(services.forwarding(), lookup).change(change.change(), () -> log.applied(number, 0));
            return 0;
        } else if (operation instanceof ManagerOperation.Secure secure) {
            services.security().change(secure.change(), lookup);
            log.applied(number, 0); // First, because ending other links can close the record.
            connection.applyRightsEverywhere();
            return 0;
        } else {
            throw new IllegalArgumentException("No rule for " + operation);
        }
        log.applied(number, value);
        return value;
    }

    private void changeCluster(ClusterChange change) {
        permit.requireAdministrator("change the cluster");
        Replication cluster = services.recorder().replication();
        if (cluster == null) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "This is a single server. To make it a cluster, start it with --node and --cluster.");
        }
        cluster.begin(change);
        permit.audit("cluster-changed", "how", change.kind(), "member", change.member());
    }

    /** A member shows the topic's messages to its own readers, and lets the topic's senders write to it. */
    private void setMember(QueueOperation.SetMember set) {
        Queue topic = Uses.requireTopic(lookup.existing(set.topic(), Right.PERMISSIONS));
        boolean elsewhere = lookup.resolve(QueueName.parse(set.queue())).isOutgoing();
        Queue queue = elsewhere
                ? new Uses(lookup).findAll(set.queue(), Use.SEND).get(0)
                : Uses.requireQueue(lookup.existing(set.queue(), Right.PERMISSIONS));
        if (!queue.name().isOrdinary() || queue.name().isSubscription()) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_NAME,
                    "Only an ordinary queue can be put in a topic or taken out, and '%s' is not one."
                            .formatted(queue.name()));
        }
        if (set.member()) {
            permit.require(Right.RECEIVE, topic);
            permit.require(Right.SEND, queue);
        }
        services.topics().setMember(topic, queue, set.member());
        permit.audit(set.member() ? "topic-joined" : "topic-left", "topic", topic.name(), "queue", queue.name());
    }

    private void create(QueueName name, QueueOperation.CreateQueue create) {
        requireOwnIfTemporary(name);
        if (name.isTemporary() && client.temporaryQueues().size() >= TEMPORARY_QUEUES_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A connection may have %d temporary queues. Delete those that are not in use."
                            .formatted(TEMPORARY_QUEUES_MAX));
        }
        if (name.isTemporary()) {
            boolean modest = client.temporaryQueues().size() < FEW_TEMPORARY_QUEUES;
            services.world().room().check(modest, "The temporary queue was not created");
        }
        Queue queue = lookup.create(name, create.settings(), create.properties());
        if (name.isTemporary()) {
            client.temporaryQueues().add(queue);
        }
    }

    private long delete(Queue queue) {
        QueueName name = queue.name();
        if (!name.isOrdinary() || name.isOutgoing()) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Queue '%s' belongs to the queue manager and cannot be deleted. Purge it instead.".formatted(name));
        }
        requireOwnIfTemporary(name);
        if (name.isTemporary() && services.subscriptions().isConsumed(queue)) {
            throw new LannerException(
                    ErrorCode.QUEUE_IN_USE,
                    "Temporary queue '%s' was not deleted: close its consumers first.".formatted(name));
        }
        long messages = services.topics().delete(queue);
        if (!client.temporaryQueues().remove(queue)) {
            permit.audit("queue-deleted", "queue", name, "messages", messages);
        }
        return messages;
    }

    private void requireOwnIfTemporary(QueueName name) {
        if (name.isTemporary() && !client.id().equals(name.owner())) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Temporary queue '%s' belongs to another connection, and ends with it.".formatted(name));
        }
    }
}
