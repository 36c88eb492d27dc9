package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * What the queue manager knows of a link, and stamps on each message sent over it.
 *
 * @param user whose login it verified, or empty
 * @param encrypted whether the link is TLS or within one process
 */
public record Stamp(String user, boolean encrypted) {
    public static final Stamp NONE = new Stamp("", false);

    public boolean isAuthenticated() {
        return !user.isEmpty();
    }

    public static Stamp read(Decoder in) {
        return new Stamp(in.text(), in.bool());
    }

    public void write(Encoder out) {
        out.text(user).bool(encrypted);
    }
}
