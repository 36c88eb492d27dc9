package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import org.jspecify.annotations.Nullable;

/**
 * Which subscription of a topic a consumer wants. An empty text stands for none.
 *
 * @param name with the client id, what the subscription is known by; a plain one has neither
 * @param excludedPublisher whose messages it leaves out, as {@link SessionOperation.Send#publisher} names them
 */
public record Membership(Kind kind, String clientId, String name, String excludedPublisher) {
    public static final int TEXT_LENGTH_MAX = 1024;

    /** The order is on disk. */
    public enum Kind {
        /** One consumer's own, which ends with it. */
        PLAIN,
        /** Ends with the last of its consumers. */
        SHARED,
        /** Has one consumer at a time, and lasts until it is dropped. */
        DURABLE,
        SHARED_DURABLE;

        public boolean isDurable() {
            return this == DURABLE || this == SHARED_DURABLE;
        }

        public boolean isShared() {
            return this == SHARED || this == SHARED_DURABLE;
        }
    }

    public Membership {
        if (Math.max(name.length(), Math.max(clientId.length(), excludedPublisher.length())) > TEXT_LENGTH_MAX
                || (name.isEmpty() && kind != Kind.PLAIN)) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A subscription's name has 1 to %d characters, and its client id at most as many."
                            .formatted(TEXT_LENGTH_MAX));
        }
    }

    public static @Nullable Membership read(Decoder in) {
        return in.bool() ? new Membership(in.oneOf(Kind.values()), in.text(), in.text(), in.text()) : null;
    }

    public static void write(@Nullable Membership membership, Encoder out) {
        out.bool(membership != null);
        if (membership != null) {
            out.oneOf(membership.kind)
                    .text(membership.clientId)
                    .text(membership.name)
                    .text(membership.excludedPublisher);
        }
    }
}
