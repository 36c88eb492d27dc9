package dev.lanner.faults.simulation;

import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.client.protocol.Call;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Takes backups in the storm. Each must be the store as it was at one moment. */
final class Archivist extends Actor {
    private final Desk desk;

    /**
     * A whole backup.
     *
     * @param confirmed what was known to be in the archive before it began
     * @param sent how many letters there were when its first piece came
     */
    record Backup(Machine machine, List<JournalPiece> pieces, List<Letter> confirmed, int sent) {
        /** Ends the run, because the other machines know a later state of this one. */
        void restoreAndCheck(World world, Console console) {
            world.machines.forEach(Machine::stop);
            try {
                machine.restore(pieces);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            machine.open();
            List<Letter> found = console.browse(World.ARCHIVE, MessageOperation.Way.PAGE).stream()
                    .map(world.model::sighted)
                    .toList();
            Set<Letter> distinct = Set.copyOf(found);
            Violation.unless(distinct.size() == found.size(), "A backup has doubled a message");
            confirmed.forEach(letter -> Violation.unless(distinct.contains(letter), "A backup lacks %s", letter));
            for (Letter letter : found) {
                Violation.unless(letter.number < sent, "A backup has %s, which came later", letter);
                for (Letter other : letter.unit.letters) {
                    boolean together = letter.staysInArchiveOf(machine) && other.staysInArchiveOf(machine);
                    Violation.unless(
                            !together || distinct.contains(other), "A backup has %s without %s", letter, other);
                }
            }
            world.tally.count("backup restored");
        }
    }

    Archivist(Program program, Line line) {
        super(program, line);
        desk = new Desk(program, line, AcknowledgeMode.AUTOMATIC);
    }

    @Override
    void step() {
        List<Letter> confirmed = model.letters.stream()
                .filter(letter -> letter.mustBeInArchiveOf(line.machine))
                .toList();
        pull(new Backup(line.machine, new ArrayList<>(), confirmed, 0));
    }

    private void pull(Backup begun) {
        desk.call(
                Call.Kind.ON_THIS_LINK,
                new ManagerOperation.PullBackup(begun.pieces().size()),
                call -> {
                    if (call.failure() != null) {
                        desk.call(Call.Kind.ON_THIS_LINK, new ManagerOperation.EndBackup(), ended -> rest());
                        return;
                    }
                    JournalPiece piece = call.answer(Response.BackupPiece.class).piece();
                    int sent = begun.pieces().isEmpty() ? model.letters.size() : begun.sent();
                    var backup = new Backup(line.machine, begun.pieces(), begun.confirmed(), sent);
                    backup.pieces().add(piece);
                    if (piece.last()) {
                        world.lastBackup = backup;
                        rest();
                    } else {
                        program.later(timeline.spread(100), () -> pull(backup));
                    }
                });
    }

    private void rest() {
        program.later(timeline.below(1500), this::again);
    }
}
