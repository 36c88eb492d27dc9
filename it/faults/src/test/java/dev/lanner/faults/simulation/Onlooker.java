package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.util.List;

/** Looks up confirmed messages in the archive, from which nobody receives, by correlation id or by a selector. */
final class Onlooker extends Actor {
    private final Desk desk;

    Onlooker(Program program, Line line) {
        super(program, line);
        desk = new Desk(program, line, AcknowledgeMode.AUTOMATIC);
    }

    @Override
    void step() {
        int count = model.letters.size();
        Letter letter = count == 0 ? null : model.letters.get(count - 1 - timeline.spread(count - 1));
        if (letter == null || !letter.mustBeInArchiveOf(line.machine)) {
            program.later(2, this::again);
            return;
        }
        String selector = timeline.oneIn(2) ? "JMSCorrelationID = 'c" + letter.number + "'" : "n = " + letter.number;
        var browse = new MessageOperation.Browse(
                World.ARCHIVE,
                selector,
                0,
                timeline.anyOf(List.of(MessageOperation.Way.PAGE, MessageOperation.Way.INVENTORY)),
                0,
                true);
        desk.call(Call.Kind.QUESTION, browse, call -> {
            if (call.failure() == null) {
                List<QueuedMessage> found = call.answer(Response.Page.class).messages();
                Violation.unless(
                        found.size() == 1 && model.sightedIn(letter.targets.get(0), found.get(0)) == letter,
                        "%s was found %d times by %s",
                        letter,
                        found.size(),
                        selector);
            }
            program.later(20, this::again);
        });
    }
}
