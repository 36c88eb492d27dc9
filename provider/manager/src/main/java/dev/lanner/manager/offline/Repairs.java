package dev.lanner.manager.offline;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.queue.Definition;
import dev.lanner.manager.engine.queue.StoredMessage;
import dev.lanner.manager.engine.queue.StoredQueue;
import dev.lanner.manager.engine.security.StoredAccount;
import dev.lanner.manager.engine.transaction.StoredBranch;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.stopped.Census;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Makes the surviving items of a journal with lost records into a set that an engine can start from. Where a removal is
 * lost there are two of a thing, and the newer wins. Where a thing is lost, what depends on it gets a stand-in or goes.
 */
final class Repairs {
    /** Lost records may have used names and sequence numbers, and surviving ones may refer to them. */
    private static final long NAMES_SKIPPED = 1 << 20;

    private static final long SEQUENCES_SKIPPED = 1L << 30;
    private static final int OWN_BRANCH_FORMAT = 0x4C4E4E52;

    /** Sentences for the operator. */
    final List<String> notes = new ArrayList<>();

    private final Map<Item.Kind, List<byte[]>> items = new EnumMap<>(Item.Kind.class);
    private final Map<Long, StoredQueue> queues = new LinkedHashMap<>();
    private final Map<Long, QueueName> formerNames = new HashMap<>();
    private final Shelving shelving;
    private final Census census;
    private final long nowMillis = System.currentTimeMillis();
    private long nextName;
    private long nextSequence;

    Repairs(Census census, Shelving shelving) {
        this.census = census;
        this.shelving = shelving;
        for (Change.AddItem item : census.items()) {
            Item.Kind kind = Items.kindOf(item.bytes());
            if (kind != null) {
                of(kind).add(item.bytes());
            }
        }
    }

    /** @param hadUsers whether anything shows that logins were on */
    void run(boolean hadUsers) throws IOException {
        for (Item.Kind kind : Item.Kind.values()) {
            keepNewest(kind, item -> Items.subjectOf(kind, item));
        }
        skipUsedNumbers();
        settleQueues();
        adoptShelves();
        adoptBranches();
        settleAccounts(hadUsers);
    }

    List<StoredQueue> queues() {
        return List.copyOf(queues.values());
    }

    /** A queue with default settings, on new shelves if given 0. */
    StoredQueue addQueue(String prefix, long shelf) {
        long id = nextName;
        nextName += 3;
        var definition = new Definition(QueueSettings.DEFAULT, QueueProperties.DEFAULT, nowMillis, nowMillis, 0);
        var queue =
                new StoredQueue(id, QueueName.parse(prefix + id), definition, shelf == 0 ? id + 1 : shelf, false, 0);
        queues.put(id, queue);
        return queue;
    }

    long nextSequence() {
        return nextSequence++;
    }

    /** The copy takes a new identity, so its message ids may start again. */
    List<byte[]> finish() {
        of(Item.Kind.COUNTERS).clear();
        add(
                Item.Kind.COUNTERS,
                out -> out.number(1).number(nextSequence).number(nextName).number(0));
        queues.values().forEach(queue -> add(Item.Kind.QUEUE, queue::write));
        return items.values().stream().flatMap(List::stream).toList();
    }

    private void skipUsedNumbers() {
        long name = shelving.lastShelf;
        long sequence = shelving.lastSequence;
        for (byte[] counters : of(Item.Kind.COUNTERS)) {
            Decoder in = Item.fieldsOf(counters);
            in.number();
            sequence = Math.max(sequence, in.number());
            name = Math.max(name, in.number());
        }
        for (byte[] item : of(Item.Kind.QUEUE)) {
            StoredQueue queue = queue(item);
            name = Math.max(name, Math.max(queue.id(), queue.shelf()));
        }
        for (byte[] item : of(Item.Kind.ACCOUNT)) {
            name = Math.max(name, account(item).id());
        }
        for (byte[] item : of(Item.Kind.BRANCH)) {
            sequence = Math.max(sequence, branch(item).number());
        }
        nextName = name + NAMES_SKIPPED;
        nextSequence = sequence + SEQUENCES_SKIPPED;
    }

    private void settleQueues() {
        of(Item.Kind.QUEUE).stream().map(Repairs::queue).forEach(queue -> formerNames.put(queue.shelf(), queue.name()));
        keepNewest(Item.Kind.QUEUE, item -> queue(item).name());
        of(Item.Kind.QUEUE).stream().map(Repairs::queue).forEach(queue -> queues.put(queue.id(), queue));
        of(Item.Kind.QUEUE).clear();

        of(Item.Kind.MEMBER).removeIf(item -> {
            Decoder in = Item.fieldsOf(item);
            return !queues.keySet().containsAll(List.of(in.number(), in.number()));
        });
        keepNewest(Item.Kind.MEMBER, Repairs::subscriptionOrMember);
        Set<Object> members = new HashSet<>();
        of(Item.Kind.MEMBER)
                .forEach(item ->
                        members.add(Items.subjectOf(Item.Kind.MEMBER, item).get("queueId")));
        dropQueues(
                queue -> queue.name().isSubscription() && queue.name().isOrdinary() && !members.contains(queue.id()));

        Map<QueueName, Long> ids = new HashMap<>();
        queues.values().forEach(queue -> ids.put(queue.name(), queue.id()));
        dropQueues(queue -> !queue.name().isOrdinary()
                && !queue.name().isSystem()
                && ids.getOrDefault(queue.name().parent(), Long.MAX_VALUE) > queue.id());

        for (Item.Kind kind : List.of(Item.Kind.DELIVERY_MARKS, Item.Kind.ROUTE)) {
            of(kind).removeIf(item -> !queues.containsKey(Item.fieldsOf(item).number()));
        }
    }

    /** Two durable subscriptions cannot have one name. */
    private static Object subscriptionOrMember(byte[] item) {
        Decoder in = Item.fieldsOf(item);
        List<Long> ids = List.of(in.number(), in.number());
        Membership membership = Membership.read(in);
        return membership != null && membership.kind().isDurable()
                ? List.of(membership.clientId(), membership.name())
                : ids;
    }

    private void dropQueues(Predicate<StoredQueue> unattached) {
        for (StoredQueue queue : queues.values().stream().filter(unattached).toList()) {
            queues.remove(queue.id());
            notes.add("'%s' is gone, because what it belonged to is lost.".formatted(queue.name()));
        }
    }

    /** The engine would clear a shelf that no queue has, as it does after a purge. */
    private void adoptShelves() throws IOException {
        Set<Long> owned = new HashSet<>();
        queues.values().forEach(queue -> owned.addAll(List.of(queue.shelf(), queue.shelf() + 1)));
        of(Item.Kind.SWEEP).removeIf(item -> !Collections.disjoint(owned, shelvesOf(item)));
        of(Item.Kind.SWEEP).forEach(item -> owned.addAll(shelvesOf(item)));
        for (Entry first : shelving.firstByShelf.values()) {
            long shelf = first.shelf();
            if (!owned.contains(shelf)) {
                boolean second = new StoredMessage(first).isWaiting()
                        && !shelving.firstByShelf.containsKey(shelf + 1)
                        && !owned.contains(shelf - 1);
                StoredQueue queue = addQueue("salvaged-", second ? shelf - 1 : shelf);
                owned.addAll(List.of(queue.shelf(), queue.shelf() + 1));
                notes.add("The definition of a queue is lost. Its messages are in '%s', which has default settings.%s"
                        .formatted(queue.name(), hint(queue, first)));
            }
        }
    }

    private String hint(StoredQueue queue, Entry first) throws IOException {
        QueueName former = formerNames.get(queue.shelf());
        if (former != null) {
            return " It was '%s'.".formatted(former);
        }
        MessageView head = first.bodies().length == 0 ? null : Heads.of(census.readBody(first.bodies()[0]));
        String destination = head == null ? null : head.destination();
        return destination == null ? "" : " The first of them was sent to %s.".formatted(Quoted.of(destination));
    }

    /** The engine would roll back the entries of a branch that it does not know. */
    private void adoptBranches() {
        Set<Long> known = new HashSet<>();
        of(Item.Kind.BRANCH).forEach(item -> known.add(branch(item).number()));
        shelving.branches.forEach((number, moves) -> {
            if (!known.contains(number)) {
                BranchId id = BranchId.parse("%d:%016x:".formatted(OWN_BRANCH_FORMAT, number));
                var branch = new StoredBranch(
                        id, "", number, nowMillis, moves.sends(), moves.receives(), BranchStatus.State.PREPARED, true);
                add(Item.Kind.BRANCH, branch::write);
                notes.add("The id of a prepared XA branch is lost. Its messages wait in the branch %s.".formatted(id));
            }
        });
    }

    private void settleAccounts(boolean hadUsers) {
        keepNewest(Item.Kind.ACCOUNT, item -> account(item).name());
        List<StoredAccount> accounts =
                of(Item.Kind.ACCOUNT).stream().map(Repairs::account).toList();
        Set<Long> ids = accounts.stream().map(StoredAccount::id).collect(Collectors.toSet());
        of(Item.Kind.GRANT).removeIf(item -> {
            Decoder in = Item.fieldsOf(item);
            long queue = in.number();
            in.text();
            long account = in.number();
            return (queue != 0 && !queues.containsKey(queue))
                    || (account > StoredAccount.BUILT_IN_MAX && !ids.contains(account));
        });
        if (!hadUsers) {
            notes.add(
                    "Nothing shows that it had users, so it serves loopback without a login. If it had any, they are lost: run 'lanner user add NAME --data NEW-FOLDER' before you start it.");
            return;
        }
        notes.add(
                "A change to users, passwords or rights may be undone. Before you start it, check 'lanner user list' and 'lanner rights' with '--url lanner:embedded:NEW-FOLDER'.");
        if (accounts.stream().noneMatch(StoredAccount::isAdministrator)) {
            long id = StoredAccount.BUILT_IN_MAX + nextName++;
            String name =
                    accounts.stream().anyMatch(each -> each.name().equals("salvage")) ? "salvage" + id : "salvage";
            add(Item.Kind.ACCOUNT, StoredAccount.lockedAdministrator(id, name)::write);
            notes.add(
                    "Every administrator is lost. So that logins stay on, there is now the administrator '%s', who has no password. Give it one with 'lanner user password %1$s --data NEW-FOLDER'."
                            .formatted(name));
        }
    }

    /** Items are in the order of their ids, so the last is the newest. */
    private void keepNewest(Item.Kind kind, Function<byte[], Object> subject) {
        Map<Object, byte[]> newest = new LinkedHashMap<>();
        for (byte[] item : of(kind)) {
            Object key = subject.apply(item);
            newest.remove(key);
            newest.put(key, item);
        }
        items.put(kind, new ArrayList<>(newest.values()));
    }

    private List<byte[]> of(Item.Kind kind) {
        return items.computeIfAbsent(kind, absent -> new ArrayList<>());
    }

    private void add(Item.Kind kind, Consumer<Encoder> fields) {
        of(kind).add(Items.write(kind, fields));
    }

    private static StoredQueue queue(byte[] item) {
        return StoredQueue.read(Item.fieldsOf(item));
    }

    private static StoredAccount account(byte[] item) {
        return StoredAccount.read(Item.fieldsOf(item));
    }

    private static StoredBranch branch(byte[] item) {
        return StoredBranch.read(Item.fieldsOf(item));
    }

    private static List<Long> shelvesOf(byte[] sweep) {
        return Item.fieldsOf(sweep).list(Decoder::number);
    }
}
