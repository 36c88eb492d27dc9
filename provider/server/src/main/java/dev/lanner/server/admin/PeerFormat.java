package dev.lanner.server.admin;

import static dev.lanner.operations.Notation.word;

import dev.lanner.core.name.Durations;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.operations.PeerJson;
import dev.lanner.server.cli.Table;
import java.util.LinkedHashMap;
import java.util.List;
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
        lines.put("Last error", peer.link().lastError());
        return Table.details(lines);
    }

    static String peerTable(List<PeerStatus> peers) {
        return Table.of(
                List.of("PEER", "STATE", "MESSAGES", "WAY", "NEXT RETRY", "LAST ERROR"),
                peers.stream()
                        .map(peer -> List.of(
                                peer.settings().name(),
                                word(peer.link().state()),
                                peer.messages(),
                                way(peer.settings()),
                                retry(peer.link()),
                                peer.link().lastError())));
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
                                each.queue().messages() == 0 ? "" : Durations.roughly(each.oldestMillis()),
                                retry(each.link()),
                                each.link().lastError())));
    }

    private static String way(PeerSettings peer) {
        String way = peer.via().isEmpty() ? peer.url().replaceFirst("[?].*", "") : "via " + peer.via();
        return (way.isEmpty() ? "calls in" : way) + (peer.directory() ? " (directory)" : "");
    }

    private static String retry(LinkStatus link) {
        return PeerJson.willRetry(link) ? "in " + Durations.roughly(link.retryMillis()) : "";
    }
}
