package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.UUID;

/**
 * A queue manager at one moment.
 *
 * @param name the name of its computer
 * @param bytes the size of the messages in all its queues
 * @param quotaBytes above this it refuses sends; {@link QueueProperties#UNLIMITED} for never
 */
public record MachineStatus(UUID id, String name, long bytes, long quotaBytes) {
    static MachineStatus read(Decoder in) {
        return new MachineStatus(in.uuid(), in.text(), in.number(), in.number());
    }

    void write(Encoder out) {
        out.uuid(id).text(name).number(bytes).number(quotaBytes);
    }
}
