package dev.lanner.msmq.format;

import java.util.Arrays;
import java.util.Objects;

/**
 * A message body as it travels. Nothing else says which formatter wrote it.
 *
 * <pre>{@code
 * FormattedBody body = new ActiveXMessageFormatter().write("Hi"); // Type 31, bytes 48 00 69 00.
 * }</pre>
 *
 * @param bodyType MSMQ's body type number
 * @param bytes the body, which is not copied
 */
public record FormattedBody(int bodyType, byte[] bytes) {
    public FormattedBody {
        Objects.requireNonNull(bytes, "bytes");
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FormattedBody that && bodyType == that.bodyType && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return 31 * bodyType + Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return "%d bytes of body type %d".formatted(bytes.length, bodyType);
    }
}
