package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;

/**
 * How to reach another queue manager. An empty text stands for none.
 *
 * @param name the name that it has itself
 * @param url none if it opens the link, or is reached through another
 * @param via the peer that passes messages on to it
 * @param aliases other hosts in queue names that mean it
 * @param directory whether it holds this queue manager's directory
 */
public record PeerSettings(String name, String url, String via, List<String> aliases, boolean directory) {
    public static PeerSettings at(String name, String url) {
        return new PeerSettings(name, url, "", List.of(), false);
    }

    public static PeerSettings read(Decoder in) {
        return new PeerSettings(in.text(), in.text(), in.text(), in.list(Decoder::text), in.bool());
    }

    public void write(Encoder out) {
        out.text(name)
                .text(url)
                .text(via)
                .list(aliases, (each, to) -> to.text(each))
                .bool(directory);
    }
}
