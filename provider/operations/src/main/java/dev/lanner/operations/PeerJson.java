package dev.lanner.operations;

import static dev.lanner.operations.Json.orNull;
import static dev.lanner.operations.Notation.word;

import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.PublicQueue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Peers, outgoing queues and the directory as scripts see them. */
public final class PeerJson {
    private PeerJson() {}

    public static Map<String, @Nullable Object> of(PeerStatus peer) {
        PeerSettings settings = peer.settings();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", settings.name());
        fields.put("url", orNull(settings.url()));
        fields.put("via", orNull(settings.via()));
        fields.put("aliases", settings.aliases());
        fields.put("directory", settings.directory());
        fields.put("user", orNull(peer.user()));
        fields.put("messages", peer.messages());
        return withLink(fields, peer.link());
    }

    public static Map<String, @Nullable Object> of(OutgoingStatus outgoing) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", outgoing.queue().name());
        fields.put("destination", outgoing.destination());
        fields.put("nextHop", orNull(outgoing.nextHop()));
        fields.put("messages", outgoing.queue().messages());
        fields.put("bytes", outgoing.queue().bytes());
        fields.put("oldestMillis", outgoing.queue().messages() == 0 ? null : outgoing.oldestMillis());
        fields.put("holdUp", outgoing.queue().holdUp());
        return withLink(fields, outgoing.link());
    }

    public static Map<String, Object> of(PublicQueue queue) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("path", queue.path());
        fields.put("machine", queue.host());
        fields.put("id", queue.id().toString());
        fields.put("kind", word(queue.kind()));
        fields.put("label", queue.label());
        fields.put("category", queue.category().toString());
        fields.put("created", Instant.ofEpochMilli(queue.createdMillis()).toString());
        fields.put("modified", Instant.ofEpochMilli(queue.modifiedMillis()).toString());
        return fields;
    }

    public static boolean willRetry(LinkStatus link) {
        return link.state() == LinkState.WAITING || link.retryMillis() > 0;
    }

    private static Map<String, @Nullable Object> withLink(Map<String, @Nullable Object> fields, LinkStatus link) {
        fields.put("state", word(link.state()));
        fields.put("lastError", orNull(link.lastError()));
        fields.put("retryMillis", willRetry(link) ? link.retryMillis() : null);
        return fields;
    }
}
