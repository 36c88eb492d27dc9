package dev.lanner.web.metrics;

import static dev.lanner.web.metrics.Figure.counter;
import static dev.lanner.web.metrics.Figure.flag;
import static dev.lanner.web.metrics.Figure.gauge;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Traffic;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Every figure that is published, but for the JVM's. */
final class Figures {
    private static final QueueName[] DEAD_LETTERS = {QueueName.DEAD_LETTER, QueueName.TRANSACTIONAL_DEAD_LETTER};

    static final Subject<Machine> MACHINE = new Subject<>(
            "QueueManager",
            "lanner_",
            "",
            machine -> "",
            List.of(
                    gauge("messages", "Messages in all queues", m -> m.load().messages()),
                    gauge(
                            "stored_bytes",
                            "Size of the messages in all queues",
                            m -> m.status().bytes()),
                    gauge("quota_bytes", "Size of all queues above which sends are refused", Figures::machineQuota),
                    counter(
                            "arrivals",
                            "Messages that entered a queue",
                            m -> m.load().arrivals()),
                    counter(
                            "departures",
                            "Messages that were received, forwarded or moved",
                            m -> m.load().departures()),
                    gauge(
                            "connections",
                            "Connected clients, the server's own among them",
                            m -> m.load().connections()),
                    gauge("consumers", "Open consumers", m -> m.load().consumers()),
                    gauge(
                            "queues",
                            "Queues of every kind, with subqueues and journals",
                            m -> m.load().queues()),
                    gauge(
                            "dead_letters",
                            "Messages in the two dead-letter queues",
                            m -> m.sum(QueueStatus::messages, DEAD_LETTERS)),
                    gauge(
                            "dead_letter_bytes",
                            "Size of the dead letters",
                            m -> m.sum(QueueStatus::bytes, DEAD_LETTERS)),
                    gauge(
                            "journal_messages",
                            "Messages in the machine journal",
                            m -> m.sum(QueueStatus::messages, QueueName.MACHINE_JOURNAL)),
                    gauge(
                            "journal_bytes",
                            "Size of the machine journal",
                            m -> m.sum(QueueStatus::bytes, QueueName.MACHINE_JOURNAL)),
                    gauge(
                            "branches_in_doubt",
                            "Prepared XA branches",
                            m -> m.inDoubtMillis().count()),
                    gauge(
                            "branches_oldest_age_seconds",
                            "How long the oldest prepared XA branch has waited",
                            m -> seconds(m.inDoubtMillis().max().orElse(0))),
                    gauge(
                            "branches_forced",
                            "XA branches that an operator decided, not yet forgotten",
                            m -> m.branches().size() - m.inDoubtMillis().count()),
                    flag(
                            "disk_full",
                            "1 while sends are refused for lack of disk space",
                            m -> m.load().diskFull()),
                    flag(
                            "disk_low",
                            "1 while the disk is full or nearly so",
                            m -> m.load().diskLow()),
                    flag(
                            "online",
                            "0 while it is taken offline from its peers",
                            m -> m.status().online()),
                    gauge(
                            "uptime_seconds",
                            "Time since the queue manager started",
                            m -> seconds(m.load().uptimeMillis()))));

    static final Subject<QueueStatus> QUEUE = new Subject<>(
            "Queue",
            "lanner_queue_",
            "queue",
            QueueStatus::name,
            List.of(
                    gauge("messages", "Messages in the queue, held and delayed ones too", QueueStatus::messages),
                    gauge("bytes", "Size of the messages in the queue", QueueStatus::bytes),
                    gauge("quota_bytes", "Size above which the queue refuses sends", Figures::queueQuota),
                    gauge("held_messages", "Messages that consumers or prepared XA branches hold", QueueStatus::held),
                    gauge(
                            "delayed_messages",
                            "Messages that wait for their delivery time or a retry",
                            QueueStatus::waiting),
                    gauge("poisoned_messages", "Messages in the queue's poison subqueue", QueueStatus::poisoned),
                    gauge("journal_messages", "Messages in the queue's journal", QueueStatus::journalMessages),
                    gauge("journal_bytes", "Size of the queue's journal", QueueStatus::journalBytes),
                    gauge("oldest_age_seconds", "Age of the oldest message that is ready or held", Figures::oldestAge),
                    counter(
                            "arrivals",
                            "Messages that entered the queue",
                            q -> q.traffic().arrivals()),
                    counter(
                            "departures",
                            "Messages that were received or moved",
                            q -> q.traffic().departures()),
                    gauge("consumers", "Open consumers", QueueStatus::consumers),
                    flag("paused", "1 while the queue is paused", QueueStatus::paused)));

    static final Subject<OutgoingStatus> OUTGOING = new Subject<>(
            "OutgoingQueue",
            "lanner_outgoing_",
            "destination",
            OutgoingStatus::destination,
            List.of(
                    gauge(
                            "messages",
                            "Messages that wait for a queue of a peer",
                            o -> o.queue().messages()),
                    gauge(
                            "bytes",
                            "Size of the messages that wait",
                            o -> o.queue().bytes()),
                    gauge(
                            "oldest_age_seconds",
                            "How long the first message has waited",
                            o -> seconds(o.oldestMillis())),
                    counter(
                            "departures",
                            "Messages that were forwarded",
                            o -> o.queue().traffic().departures()),
                    flag(
                            "connected",
                            "1 while messages can leave",
                            o -> o.link().state() == LinkState.CONNECTED),
                    flag(
                            "full",
                            "1 while the destination has no room",
                            o -> o.link().state() == LinkState.FULL),
                    flag(
                            "paused",
                            "1 while the outgoing queue is paused",
                            o -> o.queue().paused())));

    static final Subject<PeerStatus> PEER = new Subject<>(
            "Peer",
            "lanner_peer_",
            "peer",
            peer -> peer.settings().name(),
            List.of(
                    gauge("messages", "Messages in the peer's outgoing queues", PeerStatus::messages),
                    flag("connected", "1 while the link to the peer is up", peer -> isUp(peer.link())),
                    flag(
                            "failing",
                            "1 while the link is down and the last attempt failed",
                            peer -> isFailing(peer.link()))));

    static final Subject<Map<String, Object>> TRIGGER = new Subject<>(
            "Trigger",
            "lanner_trigger_",
            "trigger",
            trigger -> String.valueOf(trigger.get("name")),
            List.of(
                    flag(
                            "enabled",
                            "1 unless the file disables the trigger",
                            t -> Boolean.TRUE.equals(t.get("enabled"))),
                    flag("running", "1 while the trigger watches its queue", t -> "running".equals(t.get("state"))),
                    counter("fired", "Actions that were started", t -> number(t, "fired")),
                    counter("failed", "Actions that failed", t -> number(t, "failed"))));

    static final Subject<ClusterStatus.Member> MEMBER = new Subject<>(
            "ClusterMember",
            "lanner_cluster_member_",
            "member",
            ClusterStatus.Member::name,
            List.of(
                    flag("leader", "1 for the member that leads", m -> m.state() == ClusterStatus.State.LEADER),
                    flag(
                            "up",
                            "1 while the member leads or follows",
                            m -> m.state().takesPart()),
                    gauge(
                            "lag_batches",
                            "Batches of changes that the member has yet to flush",
                            ClusterStatus.Member::lag)));

    /** Those of which there can be any number. */
    static final List<Subject<?>> NAMED = List.of(QUEUE, OUTGOING, PEER, TRIGGER, MEMBER);

    private Figures() {}

    /** All that the figures of the whole queue manager are read from. */
    record Machine(MachineStatus status, List<QueueStatus> queues, List<BranchStatus> branches) {
        Load load() {
            return status.load();
        }

        long sum(ToLongFunction<QueueStatus> figure, QueueName... of) {
            List<String> names = Stream.of(of).map(QueueName::toString).toList();
            return queues.stream()
                    .filter(queue -> names.contains(queue.name()))
                    .mapToLong(figure)
                    .sum();
        }

        LongStream inDoubtMillis() {
            return branches.stream()
                    .filter(branch -> branch.state() == BranchStatus.State.PREPARED)
                    .mapToLong(BranchStatus::ageMillis);
        }
    }

    private static double machineQuota(Machine machine) {
        long bytes = machine.status().quotaBytes();
        return bytes == QueueProperties.UNLIMITED ? Double.POSITIVE_INFINITY : bytes;
    }

    private static double queueQuota(QueueStatus queue) {
        long bytes = queue.properties().quotaBytes();
        return bytes == QueueProperties.UNLIMITED ? Figure.ABSENT : bytes;
    }

    private static double oldestAge(QueueStatus queue) {
        long millis = queue.traffic().oldestAgeMillis();
        if (millis != Traffic.NO_AGE) {
            return seconds(millis);
        }
        return queue.messages() == queue.waiting() ? 0 : Figure.ABSENT;
    }

    private static boolean isUp(LinkStatus link) {
        return link.state() == LinkState.CONNECTED || link.state() == LinkState.FULL;
    }

    private static boolean isFailing(LinkStatus link) {
        return !isUp(link) && !link.lastError().isEmpty();
    }

    private static double number(Map<String, Object> trigger, String field) {
        return trigger.get(field) instanceof Number number ? number.doubleValue() : Figure.ABSENT;
    }

    private static double seconds(long millis) {
        return millis / 1000.0;
    }
}
