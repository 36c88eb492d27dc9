package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * A queue at one moment.
 *
 * @param messages all that it holds, {@code waiting} and {@code held} ones too, but not those in {@code ;poison}
 * @param bytes their encoded size, headers included
 * @param waiting messages that wait for their delivery time or for a retry
 * @param held messages that consumers have read ahead or not yet confirmed, or that a prepared XA branch has received
 * @param poisoned messages in its {@code ;poison} subqueue
 * @param holdUp a sentence on what keeps messages from moving, or empty if nothing does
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
        String holdUp) {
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
                in.text());
    }

    void write(Encoder out) {
        settings.write(out.text(name));
        out.bool(paused)
                .number(messages)
                .number(bytes)
                .number(waiting)
                .number(held)
                .number(poisoned);
        out.number(consumers).text(holdUp);
    }
}
