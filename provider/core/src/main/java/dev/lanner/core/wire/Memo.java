package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A note that a commit leaves in the queue manager for its user, so that a tool can tell later that it took effect.
 *
 * @param expected what the key must hold for the commit to go ahead; empty for nothing
 * @param value empty to forget the key
 */
public record Memo(String key, String expected, String value, long keepMillis) {
    public static final int KEY_LENGTH_MAX = 256;
    public static final int VALUE_LENGTH_MAX = 16 * 1024;
    public static final long KEEP_MILLIS_MAX = Duration.ofDays(30).toMillis();

    public Memo {
        if (key.length() > KEY_LENGTH_MAX
                || Math.max(expected.length(), value.length()) > VALUE_LENGTH_MAX
                || keepMillis < 1
                || keepMillis > KEEP_MILLIS_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A memo's key has at most %d characters and its value %d, and it is kept for up to 30 days."
                            .formatted(KEY_LENGTH_MAX, VALUE_LENGTH_MAX));
        }
    }

    static @Nullable Memo read(Decoder in) {
        return in.bool() ? new Memo(in.text(), in.text(), in.text(), in.number()) : null;
    }

    static void write(@Nullable Memo memo, Encoder out) {
        out.bool(memo != null);
        if (memo != null) {
            out.text(memo.key).text(memo.expected).text(memo.value).number(memo.keepMillis);
        }
    }
}
