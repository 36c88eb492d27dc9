package dev.lanner.operations.declare;

import dev.lanner.client.Client;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Account;
import dev.lanner.operations.Notation;
import dev.lanner.operations.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The changes that would bring a queue manager into line with a file. */
public final class Plan {
    final Client client;
    final Statuses statuses;

    /** The queues and topics that the plan creates. */
    final Set<QueueName> newDestinations = new HashSet<>();

    final Set<String> newGroups = new HashSet<>();

    private final @Nullable Consumer<String> absentees;
    private final List<Step> steps = new ArrayList<>();
    private @Nullable Map<String, Account> accounts;

    private record Step(Section table, Change change, Runnable work) {}

    /** @param absentees takes a warning for each account that is not there. Without it, one is an error */
    Plan(Client client, @Nullable Consumer<String> absentees) {
        this.client = client;
        statuses = new Statuses(client.admin());
        this.absentees = absentees;
    }

    public List<Change> changes() {
        return steps.stream().map(Step::change).toList();
    }

    /** Tells of each change once it is on disk. Each is a record of its own, so a failure leaves the earlier ones. */
    public void apply(Consumer<Change> done) {
        for (int made = 0; made < steps.size(); made++) {
            Step step = steps.get(made);
            try {
                step.work().run();
            } catch (LannerException failure) {
                throw step.table()
                        .placed(new LannerException(
                                failure.code(),
                                "%s Before that, %d of the file's %d changes were made. Apply it again for the rest."
                                        .formatted(failure.getMessage(), made, steps.size()),
                                failure));
            }
            done.accept(step.change());
        }
    }

    void add(Section table, Change change, Runnable work) {
        steps.add(new Step(table, change, work));
    }

    /** By name. Null for a user who is not an administrator, and may not list them. */
    @Nullable
    Map<String, Account> accounts() {
        if (accounts == null && client.admin().machine().askerIsAdministrator()) {
            Map<String, Account> byName = new TreeMap<>();
            client.security().accounts().forEach(account -> byName.put(account.name(), account));
            accounts = byName;
        }
        return accounts;
    }

    /** Whether the account is there, or will be, as far as this user can tell. */
    boolean expects(Section table, String key, String account) {
        Map<String, Account> known = accounts();
        if (known == null || known.containsKey(account) || newGroups.contains(account)) {
            return true;
        }
        Set<String> names = new HashSet<>(known.keySet());
        names.addAll(newGroups);
        LannerException absent = table.error(
                key,
                "There is no user or group %s.%s A file declares no users: add one with 'lanner user add'."
                        .formatted(Quoted.of(account), Notation.suggestion(account, names)));
        if (absentees == null) {
            throw absent;
        }
        absentees.accept(absent.getMessage() + " This part is passed over until the file is next applied.");
        return false;
    }

    /** The queue manager's own spelling of a queue or topic that it has, or that the plan creates. */
    QueueName existing(QueueName name) {
        try {
            return newDestinations.contains(name)
                    ? name
                    : QueueName.parse(client.admin().describe(name).name());
        } catch (LannerException failure) {
            List<String> declared =
                    newDestinations.stream().map(QueueName::toString).toList();
            String near = Notation.suggestion(name.toString(), declared);
            throw failure.code() != ErrorCode.QUEUE_NOT_FOUND || near.isEmpty()
                    ? failure
                    : new LannerException(failure.code(), "'%s' does not exist.%s".formatted(name, near));
        }
    }

    /** Instances of an application that start together all make the same plan. */
    static boolean createUnlessThere(Runnable creation) {
        try {
            creation.run();
            return true;
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.QUEUE_EXISTS && failure.code() != ErrorCode.ACCOUNT_EXISTS) {
                throw failure;
            }
            return false;
        }
    }
}
