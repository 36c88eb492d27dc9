package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.name.QueueName;

/**
 * A queue as its item holds it.
 *
 * @param shelf that of its ready persistent messages; the next one has those that wait
 * @param owner the id of a user, or 0
 */
public record StoredQueue(long id, QueueName name, Definition definition, long shelf, boolean paused, long owner) {
    public static StoredQueue read(Decoder in) {
        return new StoredQueue(
                in.number(), QueueName.parse(in.text()), Definition.read(in), in.number(), in.bool(), in.number());
    }

    public void write(Encoder out) {
        definition.write(out.number(id).text(name.toString()));
        out.number(shelf).bool(paused).number(owner);
    }
}
