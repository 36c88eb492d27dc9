package dev.lanner.web.api;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.operations.PeerJson;
import dev.lanner.operations.Peers;
import dev.lanner.operations.Section;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Listing;
import dev.lanner.web.call.Routes;
import java.util.Objects;

/** Peers, what waits for them, and the directory. */
final class PeerCalls {
    private static final Listing<PeerStatus> PEERS =
            new Listing<>("peers", peer -> peer.settings().name(), PeerJson::of);

    private static final Listing<OutgoingStatus> OUTGOING =
            new Listing<>("outgoing", each -> each.queue().name() + "\n" + each.destination(), PeerJson::of);

    private static final Listing<PublicQueue> DIRECTORY =
            new Listing<>("queues", queue -> queue.path() + "\n" + queue.label(), PeerJson::of);

    private PeerCalls() {}

    static void addTo(Routes routes) {
        routes.add("GET /api/peers", call -> PEERS.answer(call, call.client().peers()::list));
        routes.add("PUT /api/peers/{peer}", PeerCalls::set);
        routes.add("DELETE /api/peers/{peer}", call -> call.client().peers().remove(name(call)));
        routes.add(
                "GET /api/outgoing", call -> OUTGOING.answer(call, call.client().peers()::outgoing));
        routes.add(
                "GET /api/directory",
                call -> DIRECTORY.answer(call, call.client().peers()::publicQueues));
    }

    private static void set(Call call) {
        Section fields = call.fields("url", "via", "aliases", "directory", "user", "password");
        var peer = new PeerSettings(
                name(call),
                text(fields, "url"),
                text(fields, "via"),
                fields.texts("aliases"),
                Boolean.TRUE.equals(fields.flag("directory")));
        Peers.set(call.client(), peer, text(fields, "user"), text(fields, "password"));
    }

    private static String name(Call call) {
        return QueueName.foldCase(call.path("peer"));
    }

    private static String text(Section fields, String name) {
        return fields.isNull(name) ? "" : Objects.requireNonNullElse(fields.text(name), "");
    }
}
