package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A message's body, as rules see it. */
final class Bodies {
    /** MSMQ's VT_BSTR and VT_LPWSTR. */
    private static final Set<Integer> STRING_TYPES = Set.of(8, 31);

    private Bodies() {}

    /** Null unless it is a text message, or one of MSMQ's strings. */
    static @Nullable String text(WholeMessage message) {
        MessageView view = MessageView.of(message.bytes());
        if (view.bodyType() == BodyType.TEXT) {
            try {
                return view.body() == null ? "" : view.textBody();
            } catch (LannerException malformed) {
                return null; // The queue manager never checks a body.
            }
        }
        boolean isString = view.bodyType() == BodyType.BYTES
                && view.property(PropertyNames.BODY_TYPE.getBytes(UTF_8)) instanceof Integer type
                && STRING_TYPES.contains(type);
        return isString ? new String(bytes(message), UTF_16LE) : null;
    }

    static byte[] bytes(WholeMessage message) {
        return Arrays.copyOfRange(
                message.bytes(), MessageView.of(message.bytes()).bodyOffset(), message.bytes().length);
    }
}
