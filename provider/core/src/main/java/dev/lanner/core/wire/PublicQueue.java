package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.UUID;

/** A public queue, as the directory lists it. Times are since 1970. */
public record PublicQueue(
        String host,
        String name,
        UUID id,
        String label,
        UUID category,
        QueueProperties.Kind kind,
        long createdMillis,
        long modifiedMillis) {
    /** Such as {@code hq\orders}. */
    public String path() {
        return host + "\\" + name;
    }

    public static PublicQueue read(Decoder in) {
        return new PublicQueue(
                in.text(),
                in.text(),
                in.uuid(),
                in.text(),
                in.uuid(),
                in.oneOf(QueueProperties.Kind.values()),
                in.number(),
                in.number());
    }

    public void write(Encoder out) {
        out.text(host)
                .text(name)
                .uuid(id)
                .text(label)
                .uuid(category)
                .oneOf(kind)
                .number(createdMillis)
                .number(modifiedMillis);
    }
}
