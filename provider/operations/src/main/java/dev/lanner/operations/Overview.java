package dev.lanner.operations;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A queue manager at a glance, as far as the user may see it: what it holds, what is stuck, and why.
 *
 * @param queues some of those that hold messages: stuck ones first, and then the deepest
 * @param moreQueues how many others hold messages
 * @param journals the largest of those that hold messages
 * @param problems a sentence on each thing that needs an operator, in any queue
 */
public record Overview(
        MachineStatus machine,
        List<Backlog> queues,
        int moreQueues,
        List<Journal> journals,
        List<PeerStatus> peers,
        List<BranchStatus> branches,
        List<String> problems) {
    /** A coordinator that is alive decides within moments of the prepare. */
    private static final long IN_DOUBT_MILLIS = 30_000;

    private static final double NEARLY_FULL = 0.95;
    private static final int HOLDERS_MAX = 3;

    /**
     * A queue that holds messages.
     *
     * @param why empty if they are moving
     * @param holders the consumers that have held a message longest
     */
    public record Backlog(QueueStatus queue, boolean stuck, String why, List<ConsumerStatus> holders) {}

    /** Its messages rest on purpose, but take room. */
    public record Journal(String name, long messages, long bytes) {}

    /** Enough to rank a queue by, so that only those that are shown cost a question. */
    private record Finding(String name, long messages, boolean stuck, String why) {}

    /**
     * Asks the queue manager. It leaves out subqueues but {@code ;poison}, where messages rest on purpose.
     *
     * @param stuckAfter a queue is stuck if a message that is ready has been there this long
     */
    public static Overview of(Client client, Duration stuckAfter, int queuesMax) {
        Admin admin = client.admin();
        MachineStatus machine = admin.machine();
        List<QueueStatus> all = admin.listWhere(name -> !name.isTopic());
        List<Finding> findings = all.stream()
                .filter(queue -> !isJournal(queue))
                .flatMap(queue -> findings(queue, stuckAfter.toMillis()))
                .sorted(Comparator.comparing(Finding::stuck)
                        .thenComparingLong(Finding::messages)
                        .reversed())
                .toList();
        List<PeerStatus> peers = ifThere(client.peers()::list);
        List<BranchStatus> branches = ifThere(admin::branches);
        List<String> problems = Stream.of(
                        problems(machine),
                        machine.cluster().members().stream().flatMap(Overview::problems),
                        findings.stream().filter(Finding::stuck).map(each -> "'" + each.name() + "': " + each.why()),
                        peers.stream().flatMap(Overview::problems),
                        branches.stream().flatMap(Overview::problems))
                .flatMap(Function.identity())
                .toList();
        List<Backlog> queues = findings.stream()
                .limit(queuesMax)
                .flatMap(finding -> ifThere(() -> List.of(backlog(admin, finding))).stream())
                .toList();
        List<Journal> journals = all.stream()
                .map(Overview::journal)
                .filter(journal -> journal.messages() > 0)
                .sorted(Comparator.comparingLong(Journal::bytes).reversed())
                .limit(queuesMax)
                .toList();
        return new Overview(
                machine, queues, Math.max(0, findings.size() - queuesMax), journals, peers, branches, problems);
    }

    /** As scripts see it. */
    public Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("ok", problems.isEmpty());
        fields.put("problems", problems);
        fields.put("machine", MachineJson.of(machine));
        fields.put("queues", queues.stream().map(Overview::fields).toList());
        fields.put("moreQueues", moreQueues);
        fields.put("journals", journals.stream().map(Overview::fields).toList());
        fields.put("peers", peers.stream().map(PeerJson::of).toList());
        fields.put("branches", branches.stream().map(BranchJson::of).toList());
        return fields;
    }

    private static Map<String, @Nullable Object> fields(Backlog backlog) {
        Map<String, @Nullable Object> fields = QueueJson.of(backlog.queue());
        fields.put("stuck", backlog.stuck());
        fields.put("why", backlog.why());
        fields.put("holders", backlog.holders().stream().map(QueueJson::of).toList());
        return fields;
    }

    private static Map<String, Object> fields(Journal journal) {
        return new TreeMap<>(Map.of("name", journal.name(), "messages", journal.messages(), "bytes", journal.bytes()));
    }

    private static boolean isJournal(QueueStatus queue) {
        return QueueName.parse(queue.name()).isJournal();
    }

    /** A listing has the machine's journal by itself, and any other as figures of its queue. */
    private static Journal journal(QueueStatus queue) {
        return isJournal(queue)
                ? new Journal(queue.name(), queue.messages(), queue.bytes())
                : new Journal(queue.name() + ";journal", queue.journalMessages(), queue.journalBytes());
    }

    private static Stream<Finding> findings(QueueStatus queue, long stuckMillis) {
        return Stream.concat(
                Stream.ofNullable(queue.messages() == 0 ? null : finding(queue, stuckMillis)),
                Stream.ofNullable(
                        queue.poisoned() == 0
                                ? null
                                : new Finding(
                                        queue.name() + ";poison",
                                        queue.poisoned(),
                                        true,
                                        "Poison messages wait to be retried or deleted.")));
    }

    private static @Nullable Finding finding(QueueStatus queue, long stuckMillis) {
        QueueName name = QueueName.parse(queue.name());
        if (name.equals(QueueName.TRACE_REPORTS)) {
            return null;
        } else if (name.isSystem()) {
            return new Finding(queue.name(), queue.messages(), true, "Dead letters wait to be retried or deleted.");
        }
        boolean late = queue.traffic().oldestAgeMillis() >= stuckMillis;
        boolean full = isNearlyFull(queue.bytes(), queue.properties().quotaBytes());
        String why = late && queue.holdUp().isEmpty() ? "Its consumers are behind." : queue.holdUp();
        return new Finding(
                queue.name(),
                queue.messages(),
                late || full || queue.paused(),
                full ? ("Its quota is nearly used up. " + why).strip() : why);
    }

    private static Backlog backlog(Admin admin, Finding finding) {
        QueueName name = QueueName.parse(finding.name());
        QueueStatus queue = admin.describe(name);
        List<ConsumerStatus> consumers =
                queue.held() == queue.inDoubt() ? List.of() : ifThere(() -> admin.consumers(name));
        return new Backlog(
                queue,
                finding.stuck(),
                finding.why(),
                consumers.stream()
                        .filter(each -> each.held() > 0)
                        .limit(HOLDERS_MAX)
                        .toList());
    }

    private static Stream<String> problems(MachineStatus machine) {
        Load load = machine.load();
        return Stream.of(
                        load.diskFull() ? "The disk is full, so sends are refused." : "",
                        load.diskLow() && !load.diskFull()
                                ? "The disk is nearly full, so a large message may be refused."
                                : "",
                        isNearlyFull(machine.bytes(), machine.quotaBytes())
                                ? "The machine's quota is nearly used up."
                                : "",
                        machine.online() ? "" : "The queue manager is offline, so it has no link to any peer.")
                .filter(problem -> !problem.isEmpty());
    }

    private static Stream<String> problems(ClusterStatus.Member member) {
        return member.state() == ClusterStatus.State.UNREACHABLE
                ? Stream.of("The cluster's member '%s' cannot be reached: %s.".formatted(member.name(), member.fault()))
                : Stream.empty();
    }

    private static Stream<String> problems(PeerStatus peer) {
        LinkStatus link = peer.link();
        boolean failing = switch (link.state()) {
            case CONNECTED, PAUSED, OFFLINE, LISTENING -> false;
            case CONNECTING -> !link.lastError().isEmpty();
            case WAITING, FULL, NO_ROUTE -> true;
        };
        return failing
                ? Stream.of("The link to the peer '%s' is %s. %s"
                        .formatted(peer.settings().name(), Notation.word(link.state()), link.lastError())
                        .strip())
                : Stream.empty();
    }

    private static Stream<String> problems(BranchStatus branch) {
        return branch.state() == BranchStatus.State.PREPARED && branch.ageMillis() < IN_DOUBT_MILLIS
                ? Stream.empty()
                : Stream.of("The XA branch %s is %s, and its coordinator has not finished it."
                        .formatted(BranchJson.key(branch.id()), Notation.word(branch.state())));
    }

    private static boolean isNearlyFull(long bytes, long quotaBytes) {
        return quotaBytes != QueueProperties.UNLIMITED && bytes >= quotaBytes * NEARLY_FULL;
    }

    /** Empty if the user may not see it, or it has gone since it was listed. */
    private static <T> List<T> ifThere(Supplier<List<T>> question) {
        try {
            return question.get();
        } catch (LannerException failure) {
            if (!Set.of(ErrorCode.ACCESS_DENIED, ErrorCode.QUEUE_NOT_FOUND, ErrorCode.QUEUE_DELETED)
                    .contains(failure.code())) {
                throw failure;
            }
            return List.of();
        }
    }
}
