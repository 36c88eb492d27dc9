package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Manages a queue manager's peers, and shows what waits for them. A change is on disk when its call returns. */
public final class PeerAdmin {
    private final Caller caller;

    /**
     * Where a queue is.
     *
     * @param url that of its queue manager, or empty for the one that was asked
     */
    public record Location(String url, QueueName queue) {}

    PeerAdmin(Caller caller) {
        this.caller = caller;
    }

    /** The name that peers know this queue manager by, and that they write in the names of its queues. */
    public void setName(String name) {
        change(new PeerChange.SetName(name));
    }

    /** Adds a peer or replaces its settings. The queue manager keeps the login, to open the link with. */
    public void set(PeerSettings peer, Login login) {
        if (!peer.url().isEmpty()) {
            PeerDialing.parse(peer.url());
        }
        change(new PeerChange.SetPeer(peer, login));
    }

    /** Leaves a peer alone if it has these settings and this login already. */
    void keep(PeerSettings peer, Login login) {
        change(new PeerChange.KeepPeer(peer, login));
    }

    public void remove(String peer) {
        change(new PeerChange.RemovePeer(peer));
    }

    /** Offline, the queue manager has no link to any peer. It still takes sends, and their timers run. */
    public void setOnline(boolean online) {
        change(new PeerChange.SetOnline(online));
    }

    /** Gives a copied or restored queue manager a new identity. What it was holding for peers arrives flagged as redelivered. */
    public UUID renew() {
        UUID id = UUID.randomUUID();
        change(new PeerChange.Renew(id));
        return id;
    }

    public List<PeerStatus> list() {
        return pages(
                peer -> peer.settings().name(),
                after -> ask(new Operation.ListPeers(after), Response.Peers.class)
                        .peers());
    }

    /** {@link Admin} pauses, resumes and purges one by the name in its status, and a session can peek at it. */
    public List<OutgoingStatus> outgoing() {
        return pages(
                each -> each.queue().name(),
                after -> ask(new Operation.ListOutgoing(after), Response.Outgoing.class)
                        .queues());
    }

    /** Those here, and those in the directory as it was last heard from. */
    public List<PublicQueue> publicQueues() {
        return pages(
                PublicQueue::path,
                after -> ask(new Operation.ListPublicQueues(after), Response.PublicQueues.class)
                        .queues());
    }

    /** Reading a queue takes a connection to the queue manager that has it. */
    public Location locate(QueueName queue) {
        Response.Location location = ask(new Operation.Locate(queue.toString()), Response.Location.class);
        return new Location(location.url(), QueueName.parse(location.queue()));
    }

    private static <T> List<T> pages(Function<T, String> name, Function<String, List<T>> pageAfter) {
        List<T> all = new ArrayList<>();
        for (List<T> page = pageAfter.apply(""); all.addAll(page); ) {
            page = pageAfter.apply(name.apply(all.get(all.size() - 1)));
        }
        return all;
    }

    private <T extends Response> T ask(Operation question, Class<T> answer) {
        return caller.call(Call.Kind.QUESTION, question).answer(answer);
    }

    private void change(PeerChange change) {
        caller.call(Call.Kind.CHANGE, new Operation.ChangePeers(change));
        caller.exchange.run(caller.connection.knownQueues()::clear);
    }
}
