package dev.lanner.server.admin;

import dev.lanner.core.name.Durations;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.operations.Overview;
import dev.lanner.operations.Overview.Backlog;
import dev.lanner.operations.Overview.Journal;
import dev.lanner.server.cli.Table;
import dev.lanner.server.cli.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows an {@link Overview} to people. */
final class StatusFormat {
    private static final int PROBLEMS_SHOWN = 5;
    private static final int BRANCHES_SHOWN = 5;

    private StatusFormat() {}

    static String of(Overview overview) {
        return Stream.of(
                        MachineFormat.details(overview.machine()),
                        ClusterCommand.table(overview.machine().cluster()),
                        queues(overview),
                        journals(overview.journals()),
                        holders(overview.queues()),
                        overview.peers().isEmpty() ? "" : PeerFormat.peerTable(overview.peers()),
                        branches(overview.branches()),
                        verdict(overview))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    private static String queues(Overview overview) {
        if (overview.queues().isEmpty()) {
            return "No queue has messages waiting.";
        }
        String table = Table.of(
                List.of("QUEUE", "STUCK", "MESSAGES", "BYTES", "HELD", "CONSUMERS", "OLDEST", "WHY"),
                overview.queues().stream()
                        .map(each -> List.of(
                                each.queue().name(),
                                each.stuck() ? "yes" : "",
                                each.queue().messages(),
                                each.queue().bytes(),
                                each.queue().held(),
                                each.queue().consumers(),
                                QueueFormat.oldest(each.queue()),
                                each.why())));
        return table + more(overview.moreQueues(), "status --all");
    }

    private static String journals(List<Journal> journals) {
        return journals.isEmpty()
                ? ""
                : Table.of(
                        List.of("JOURNAL", "MESSAGES", "BYTES"),
                        journals.stream().map(each -> List.of(each.name(), each.messages(), each.bytes())));
    }

    private static String holders(List<Backlog> queues) {
        List<List<?>> rows = new ArrayList<>();
        for (Backlog backlog : queues) {
            backlog.holders()
                    .forEach(holder -> rows.add(List.of(
                            backlog.queue().name(),
                            QueueFormat.who(holder),
                            holder.held(),
                            Durations.roughly(holder.oldestHeldMillis()),
                            holder.oldestLookupId())));
        }
        return rows.isEmpty()
                ? ""
                : Table.of(List.of("HELD IN", "BY", "MESSAGES", "LONGEST", "ITS LOOKUP ID"), rows.stream());
    }

    private static String branches(List<BranchStatus> branches) {
        return branches.isEmpty()
                ? ""
                : "XA branches in doubt:\n"
                        + BranchFormat.table(
                                branches.stream().limit(BRANCHES_SHOWN).toList())
                        + more(branches.size() - BRANCHES_SHOWN, "tx list");
    }

    private static String verdict(Overview overview) {
        List<String> problems = overview.problems();
        if (problems.isEmpty()) {
            return overview.machine().askerIsAdministrator()
                    ? "Nothing needs attention."
                    : "Nothing needs attention, of what this user may see.";
        }
        return problems.stream()
                        .limit(PROBLEMS_SHOWN)
                        .map(Terminal::oneLine)
                        .collect(Collectors.joining("\n  ", "Needs attention:\n  ", ""))
                + more(problems.size() - PROBLEMS_SHOWN, "status --all");
    }

    private static String more(int count, String command) {
        return count <= 0 ? "" : "\nAnd %d more. See 'lanner %s'.".formatted(count, command);
    }
}
