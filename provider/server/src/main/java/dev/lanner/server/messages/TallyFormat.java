package dev.lanner.server.messages;

import dev.lanner.core.name.QueueName;
import dev.lanner.operations.Tally;
import dev.lanner.server.cli.Terminal;

/** Tells people what became of many messages. */
final class TallyFormat {
    private TallyFormat() {}

    static String summary(String verb, Tally tally, QueueName queue) {
        return "%s %s from '%s'.%s"
                .formatted(
                        verb,
                        messages(tally.done()),
                        queue,
                        tally.skipped() == 0 ? "" : " Left out: " + tally.skipped() + ".");
    }

    static void noteSkips(Tally tally, Terminal terminal) {
        for (Tally.Skip skip : tally.skips()) {
            String which = skip.firstLookupId() == 0
                    ? ""
                    : (skip.messages() == 1 ? " (lookup id " : " (from lookup id ") + skip.firstLookupId() + ")";
            terminal.note(messages(skip.messages()) + which + ": " + skip.reason());
        }
    }

    static String messages(long count) {
        return count + (count == 1 ? " message" : " messages");
    }
}
