package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;
import java.util.UUID;

/**
 * A queue at one moment.
 *
 * @param messages all that it holds, {@code waiting} and {@code held} ones too, but not those in its subqueues
 * @param bytes their encoded size, headers included
 * @param waiting messages that wait for their delivery time or for a retry
 * @param held messages that consumers have read ahead or not yet confirmed, or that a prepared XA branch has received
 * @param poisoned messages in its {@code ;poison} subqueue
 * @param holdUp a sentence on what keeps messages from moving, or empty if nothing does
 * @param formatName a name that reaches this very queue, and not a later one with its path
 * @param revision rises with each change of its settings or properties
 * @param subqueues what follows the semicolon in the name of each subqueue
 * @param owner a user, or empty
 * @param inDoubt those of the held messages that a prepared XA branch has received
 * @param nextSequence each later arrival has this {@link MessageRef#sequence} or a higher one
 */
public record QueueStatus(
        String name,
        QueueSettings settings,
        boolean paused,
        long messages,
        long bytes,
        long waiting,
        long held,
        long poisoned,
        int consumers,
        String holdUp,
        QueueProperties properties,
        UUID id,
        String formatName,
        long createdMillis,
        long modifiedMillis,
        long revision,
        long journalMessages,
        List<String> subqueues,
        String owner,
        long journalBytes,
        Traffic traffic,
        long inDoubt,
        long nextSequence) {
    /** How {@link #holdUp} starts once a damaged message has been found. */
    public static final String DAMAGE = "A damaged message is being skipped: ";

    /** A paused queue reports only its pause. */
    public boolean mayHaveDamage() {
        return paused || holdUp.startsWith(DAMAGE);
    }

    static QueueStatus read(Decoder in) {
        return new QueueStatus(
                in.text(),
                QueueSettings.read(in),
                in.bool(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.count(),
                in.text(),
                QueueProperties.read(in),
                in.uuid(),
                in.text(),
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.list(Decoder::text),
                in.text(),
                in.number(),
                Traffic.read(in),
                in.number(),
                in.number());
    }

    void write(Encoder out) {
        settings.write(out.text(name));
        out.bool(paused)
                .number(messages)
                .number(bytes)
                .number(waiting)
                .number(held)
                .number(poisoned);
        properties.write(out.number(consumers).text(holdUp));
        out.uuid(id)
                .text(formatName)
                .number(createdMillis)
                .number(modifiedMillis)
                .number(revision);
        out.number(journalMessages).list(subqueues, (each, to) -> to.text(each)).text(owner);
        traffic.write(out.number(journalBytes));
        out.number(inDoubt).number(nextSequence);
    }
}
