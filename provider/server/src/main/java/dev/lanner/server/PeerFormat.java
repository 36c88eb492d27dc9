package dev.lanner.server;

import static dev.lanner.operations.Json.word;

import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.operations.PeerJson;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Shows peers and outgoing queues to people. */
final class PeerFormat {
    private PeerFormat() {}

    static String details(PeerStatus peer) {
        PeerSettings settings = peer.settings();
        Map<String, Object> lines = new LinkedHashMap<>();
        lines.put("Peer", settings.name());
        lines.put("URL", settings.url());
        lines.put("Via", settings.via());
        lines.put("Aliases", String.join(", ", settings.aliases()));
        lines.put("Directory", settings.directory() ? "yes" : "");
        lines.put("Login", peer.user());
        lines.put("State", word(peer.link().state()));
        lines.put("Messages", peer.messages());
        lines.put("Next retry", retry(peer.link()));
        lines.put("Last error", error(peer.link()));
        return QueueFormat.text(lines);
    }

    static String peerTable(List<PeerStatus> peers) {
        return Table.of(
                List.of("PEER", "STATE", "MESSAGES", "WAY", "LAST ERROR"),
                peers.stream()
                        .map(peer -> List.of(
                                peer.settings().name(),
                                word(peer.link().state()),
                                peer.messages(),
                                way(peer.settings()),
                                error(peer.link()))));
    }

    static String outgoingTable(List<OutgoingStatus> queues) {
        return Table.of(
                List.of("DESTINATION", "NEXT HOP", "STATE", "MESSAGES", "OLDEST", "NEXT RETRY", "LAST ERROR"),
                queues.stream()
                        .map(each -> List.of(
                                each.destination(),
                                each.nextHop(),
                                word(each.link().state()),
                                each.queue().messages(),
                                each.queue().messages() == 0 ? "" : time(each.oldestMillis()),
                                retry(each.link()),
                                error(each.link()))));
    }

    private static String way(PeerSettings peer) {
        String way = peer.via().isEmpty() ? peer.url().replaceFirst("[?].*", "") : "via " + peer.via();
        return (way.isEmpty() ? "calls in" : way) + (peer.directory() ? " (directory)" : "");
    }

    private static String retry(LinkStatus link) {
        return PeerJson.willRetry(link) ? "in " + time(link.retryMillis()) : "";
    }

    /** The peer may have worded it, so it is kept to one line. */
    private static String error(LinkStatus link) {
        return link.lastError().replaceAll("\\p{Cc}", " ");
    }

    /** Such as 250ms or 2h5m10s. */
    private static String time(long millis) {
        return millis < 1000
                ? millis + "ms"
                : Duration.ofSeconds(millis / 1000).toString().substring(2).toLowerCase(Locale.ROOT);
    }
}
