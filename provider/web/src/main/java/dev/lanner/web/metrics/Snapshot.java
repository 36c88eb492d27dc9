package dev.lanner.web.metrics;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.QueueStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.regex.Pattern;

/** Every figure at about one moment. It never changes. */
final class Snapshot {
    /** A subscription that lasts only as long as its consumer has a number after its name. */
    private static final Pattern NUMBERED = Pattern.compile("~\\d+$");

    private final Map<String, SortedMap<String, double[]>> rowsByType = new HashMap<>();
    private final long takenNanos;

    Snapshot(Client client, List<Map<String, Object>> triggers) {
        Admin admin = client.admin();
        List<QueueStatus> queues = admin.listWhere(name -> !name.isTopic() && !name.isOutgoing() && isLasting(name));
        List<OutgoingStatus> outgoing = client.peers().outgoing().stream()
                .filter(each -> isLasting(QueueName.parse(each.destination())))
                .toList();
        MachineStatus machine = admin.machine();
        add(Figures.MEMBER, machine.cluster().members());
        add(Figures.MACHINE, List.of(new Figures.Machine(machine, queues, admin.branches())));
        add(Figures.QUEUE, queues);
        add(Figures.OUTGOING, outgoing);
        add(Figures.PEER, client.peers().list());
        add(Figures.TRIGGER, triggers);
        takenNanos = System.nanoTime();
    }

    SortedMap<String, double[]> rows(Subject<?> subject) {
        return Objects.requireNonNull(rowsByType.get(subject.type()));
    }

    long ageNanos() {
        return System.nanoTime() - takenNanos;
    }

    private <T> void add(Subject<T> subject, List<T> things) {
        rowsByType.put(subject.type(), subject.measure(things));
    }

    /** A name that is used once would leave its series in the monitoring system for ever. */
    private static boolean isLasting(QueueName name) {
        return !name.isTemporary()
                && !(name.isSubscription() && NUMBERED.matcher(name.toString()).find());
    }
}
