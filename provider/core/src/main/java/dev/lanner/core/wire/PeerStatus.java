package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * A peer at one moment.
 *
 * @param user as whom this queue manager logs in there
 * @param link for a peer behind another, the link to that other
 * @param messages those in its outgoing queues
 */
public record PeerStatus(PeerSettings settings, String user, LinkStatus link, long messages) {
    static PeerStatus read(Decoder in) {
        return new PeerStatus(PeerSettings.read(in), in.text(), LinkStatus.read(in), in.number());
    }

    void write(Encoder out) {
        settings.write(out);
        link.write(out.text(user));
        out.number(messages);
    }
}
