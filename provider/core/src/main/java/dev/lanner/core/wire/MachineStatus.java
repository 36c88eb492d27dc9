package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.UUID;

/**
 * A queue manager at one moment.
 *
 * @param name the one that it was given, or else that of its computer
 * @param bytes the size of the messages in all its queues
 * @param quotaBytes above this it refuses sends; {@link QueueProperties#UNLIMITED} for never
 * @param hasFigures false for a user with no right on the machine, to whom the bytes, the quota, the load and the cluster mean nothing
 * @param askerIsAdministrator whether the user who asked is an administrator
 */
public record MachineStatus(
        UUID id,
        String name,
        long bytes,
        long quotaBytes,
        boolean hasFigures,
        boolean online,
        boolean askerIsAdministrator,
        Load load,
        ClusterStatus cluster) {
    static MachineStatus read(Decoder in) {
        return new MachineStatus(
                in.uuid(),
                in.text(),
                in.number(),
                in.number(),
                in.bool(),
                in.bool(),
                in.bool(),
                Load.read(in),
                ClusterStatus.read(in));
    }

    void write(Encoder out) {
        out.uuid(id)
                .text(name)
                .number(bytes)
                .number(quotaBytes)
                .bool(hasFigures)
                .bool(online)
                .bool(askerIsAdministrator);
        load.write(out);
        cluster.write(out);
    }
}
