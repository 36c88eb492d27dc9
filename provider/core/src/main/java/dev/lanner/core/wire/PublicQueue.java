package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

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

    /** As in MSMQ, the first time is excluded and the second included. Null sets no bound. */
    public boolean wasCreatedBetween(@Nullable Instant after, @Nullable Instant before) {
        return isBetween(after, createdMillis, before);
    }

    public boolean wasModifiedBetween(@Nullable Instant after, @Nullable Instant before) {
        return isBetween(after, modifiedMillis, before);
    }

    /** Whether it has the whole label, in any letter case, and the category. Null stands for any. */
    public boolean has(@Nullable String wantedLabel, @Nullable UUID wantedCategory) {
        return (wantedLabel == null || wantedLabel.equalsIgnoreCase(label))
                && (wantedCategory == null || wantedCategory.equals(category));
    }

    private static boolean isBetween(@Nullable Instant after, long millis, @Nullable Instant before) {
        Instant time = Instant.ofEpochMilli(millis);
        return (after == null || time.isAfter(after)) && (before == null || !time.isAfter(before));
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
