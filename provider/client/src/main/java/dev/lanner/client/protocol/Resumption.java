package dev.lanner.client.protocol;

import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a queue manager remembers of a client that has come back.
 *
 * @param outcomes by session
 */
record Resumption(boolean sameManager, boolean sameRun, boolean forgotten, Map<Integer, Outcome> outcomes) {
    static Resumption of(Response.Welcome welcome, boolean sameManager) {
        return new Resumption(
                sameManager,
                welcome.sameRun(),
                welcome.forgotten() || !sameManager,
                welcome.outcomes().stream()
                        .collect(Collectors.toMap(Outcome::session, outcome -> outcome, (first, same) -> first)));
    }

    Outcome outcomeOf(int session) {
        return outcomes.getOrDefault(session, new Outcome(session, 0, 0, List.of()));
    }
}
