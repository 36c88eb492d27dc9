package dev.lanner.operations.declare;

import dev.lanner.client.Admin;
import dev.lanner.client.PeerAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.operations.QueueChanges;
import dev.lanner.operations.Section;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@code [[queue]]} or a {@code [[topic]]}. */
record DeclaredDestination(Section table, QueueName name, QueueChanges changes, List<QueueName> members)
        implements Declaration {
    private static final String NAME = "name";
    private static final String MEMBERS = "queues";
    private static final List<String> RETENTION = List.of("keep-for", "keep-bytes");

    static DeclaredDestination queue(Section table) {
        DeclaredDestination queue = read(table, QueueName::parse, NAME);
        if (queue.name.isTopic()) {
            throw table.error(NAME, "That is a topic's name. Declare it under [[topic]].");
        }
        return queue;
    }

    static DeclaredDestination topic(Section table) {
        return read(table, QueueName::topic, NAME, MEMBERS);
    }

    private static DeclaredDestination read(Section table, Function<String, QueueName> parser, String... ownKeys) {
        table.only(Stream.concat(Stream.of(ownKeys), QueueChanges.KEYS.stream()).toList());
        String given = table.requiredText(NAME);
        var declared = new DeclaredDestination(
                table,
                table.checking(NAME, () -> parser.apply(given)),
                QueueChanges.read(table),
                table.texts(MEMBERS).stream()
                        .map(member -> table.checking(MEMBERS, () -> QueueName.parse(member)))
                        .toList());
        declared.checkNames();
        declared.checkSettings();
        return declared;
    }

    @Override
    public String subject() {
        return "%s '%s'".formatted(name.isTopic() ? "topic" : "queue", name.topicName());
    }

    @Override
    public void addTo(Plan plan) {
        Admin admin = plan.client.admin();
        QueueStatus now = table.checking(NAME, () -> plan.statuses.of(name));
        if (now == null && !name.isOrdinary()) {
            QueueName unused = table.checking(NAME, () -> plan.existing(name.parent()));
            plan.add(table, new Change(false, subject(), changes.given()), () -> changes.update(admin, name));
        } else if (now == null) {
            plan.newDestinations.add(name);
            plan.add(table, new Change(true, subject(), changes.given()), () -> {
                if (!Plan.createUnlessThere(() -> changes.create(admin, name))) {
                    changes.update(admin, name);
                }
            });
        } else {
            List<String> differences = table.checking(
                    changes.kindDiffersFrom(now.properties()) ? "kind" : NAME,
                    () -> changes.differences(name, now.settings(), now.properties()));
            if (!differences.isEmpty()) {
                plan.add(table, new Change(false, subject(), differences), () -> changes.update(admin, name));
            }
        }
        if (table.has(MEMBERS)) {
            addMembersTo(plan, now == null ? List.of() : presentMembers(admin));
        }
    }

    private List<QueueName> presentMembers(Admin admin) {
        return admin.members(name).stream()
                .filter(member -> member.membership() == null)
                .map(member -> QueueName.parse(member.queue().name()))
                .toList();
    }

    private void addMembersTo(Plan plan, List<QueueName> present) {
        Set<QueueName> wanted = new LinkedHashSet<>();
        members.forEach(member -> wanted.add(table.checking(MEMBERS, () -> resolved(plan, member))));
        Set<QueueName> touched = new LinkedHashSet<>(wanted);
        touched.addAll(present);
        for (QueueName queue : touched) {
            boolean joins = wanted.contains(queue);
            if (joins != present.contains(queue)) {
                QueueName shown = queue.address() instanceof QueueName.Outgoing way ? way.destination() : queue;
                plan.add(
                        table,
                        new Change(
                                false,
                                subject(),
                                List.of("queue '%s' %s".formatted(shown, joins ? "joins" : "leaves"))),
                        () -> plan.client.admin().setMember(name, shown, joins));
            }
        }
    }

    /** As a topic lists it: a peer's queue goes by its outgoing queue. */
    private static QueueName resolved(Plan plan, QueueName member) {
        if (isLocal(member)) {
            return plan.existing(member);
        }
        PeerAdmin.Location location = plan.client.peers().locate(member);
        return location.isRemote() ? QueueName.outgoing(location.host(), location.queue()) : plan.existing(member);
    }

    private void checkNames() {
        if (!isLocal(name)) {
            throw table.error(
                    NAME,
                    "A file declares only its own queue manager's queues, by name, as in 'orders' or '.\\orders'.");
        } else if (name.isSubqueue() || name.isSubscription() || name.isTemporary()) {
            throw table.error(
                    NAME, "The queue manager makes '%s' by itself, so it cannot be declared.".formatted(name));
        }
        for (QueueName member : members) {
            if (!member.isOrdinary() || member.isTopic() || member.isSubscription() || member.isOutgoing()) {
                throw table.error(
                        MEMBERS, "Only an ordinary queue can be in a topic, and '%s' is not one.".formatted(member));
            }
        }
    }

    /** The queue manager would refuse these too, but only after the changes before them. */
    private void checkSettings() {
        for (String key : QueueChanges.KEYS) {
            if (table.has(key) && RETENTION.contains(key) == name.isOrdinary()) {
                throw table.error(
                        key,
                        name.isOrdinary()
                                ? "Only a journal or a system queue takes a retention, such as 'orders;journal'."
                                : "A journal or a system queue takes only keep-for and keep-bytes.");
            }
        }
        if (changes.hasIgnoredBasePriority(name)) {
            throw table.error("base-priority", "Only a public queue has one, such as '.\\orders'.");
        }
        Object unused = table.checking("label", changes::propertiesIfNew);
        unused = table.checking(
                table.has("max-retry-delay") ? "max-retry-delay" : "retry-delay", changes::settingsIfNew);
    }

    static boolean isLocal(QueueName name) {
        return name.address() instanceof QueueName.Path path && path.host().isEmpty();
    }
}
