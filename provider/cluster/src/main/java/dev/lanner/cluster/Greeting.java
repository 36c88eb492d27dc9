package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a server says of itself to the others on its list.
 *
 * @param cluster null until it has founded or joined one
 * @param hasData whether it has a store
 * @param applied the last entry of the log that its store has
 * @param members as far as it knows. A leader's list is the true one, and includes those that have been invited
 */
record Greeting(
        String name,
        @Nullable UUID cluster,
        boolean hasData,
        boolean leads,
        long applied,
        String machineName,
        MemberList members) {
    private static final int VERSION = 1;

    static Greeting read(byte[] bytes) throws IOException {
        var in = new Decoder(bytes);
        int version = in.count();
        if (version != VERSION) {
            throw new IOException(
                    "it speaks version %d between members, and this one speaks %d".formatted(version, VERSION));
        }
        return new Greeting(
                in.text(),
                in.bool() ? in.uuid() : null,
                in.bool(),
                in.bool(),
                in.int64(),
                in.text(),
                MemberList.parse(in.text()));
    }

    Address address() {
        return members.addressOf(name);
    }

    byte[] toBytes() {
        Encoder out = new Encoder(256).number(VERSION).text(name).bool(cluster != null);
        if (cluster != null) {
            out.uuid(cluster);
        }
        return out.bool(hasData)
                .bool(leads)
                .int64(applied)
                .text(machineName)
                .text(members.toString())
                .toBytes();
    }
}
