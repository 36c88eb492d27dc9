package dev.lanner.server.trigger;

import dev.lanner.operations.Notation;
import java.time.Duration;

/** Its message is whole sentences on one line, with all text from outside quoted. */
final class ActionFailure extends Exception {
    ActionFailure(String reason) {
        super(reason);
    }

    static ActionFailure timeout(Duration timeout, String sequel) {
        return new ActionFailure("It did not finish within its timeout of %s, %s"
                .formatted(Notation.timeText(timeout.toMillis()), sequel));
    }
}
