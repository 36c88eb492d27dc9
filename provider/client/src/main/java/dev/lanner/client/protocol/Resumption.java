package dev.lanner.client.protocol;

import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.Response;
import java.util.List;

/** What a queue manager remembers of a client that has come back. */
record Resumption(Response.Welcome welcome, boolean sameManager) {
    boolean forgotten() {
        return welcome.forgotten() || !sameManager;
    }

    boolean sameRun() {
        return welcome.sameRun();
    }

    Outcome outcomeOf(int session) {
        return welcome.outcomes().stream()
                .filter(outcome -> outcome.session() == session)
                .findFirst()
                .orElseGet(() -> new Outcome(session, 0, 0, List.of()));
    }
}
