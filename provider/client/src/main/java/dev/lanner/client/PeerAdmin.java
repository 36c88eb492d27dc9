package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.PublicQueue;
import dev.lanner.core.wire.Response;
import java.util.List;
import java.util.UUID;

/** Manages a queue manager's peers, and shows what waits for them. A change is on disk when its call returns. */
public final class PeerAdmin {
    private final Caller caller;

    /**
     * Where a queue is.
     *
     * @param host its queue manager, or empty for the one that was asked
     * @param id that of its queue manager, or zeros if that has not been heard of
     * @param url empty unless an administrator gave one for the host
     * @param queue its name there
     */
    public record Location(String host, UUID id, String url, QueueName queue) {
        public boolean isRemote() {
            return !host.isEmpty();
        }
    }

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
        return caller.askForAll(
                all -> new ManagerOperation.ListPeers(
                        Caller.lastOf(all, peer -> peer.settings().name())),
                Response.Peers.class,
                Response.Peers::peers);
    }

    /** {@link Admin} pauses, resumes and purges one by the name in its status, and a session can peek at it. */
    public List<OutgoingStatus> outgoing() {
        return caller.askForAll(
                all -> new ManagerOperation.ListOutgoing(
                        Caller.lastOf(all, each -> each.queue().name())),
                Response.Outgoing.class,
                Response.Outgoing::queues);
    }

    /** Those here, and those in the directory as it was last heard from. */
    public List<PublicQueue> publicQueues() {
        return caller.askForAll(
                all -> new ManagerOperation.ListPublicQueues(Caller.lastOf(all, PublicQueue::path)),
                Response.PublicQueues.class,
                Response.PublicQueues::queues);
    }

    /** Reading a queue takes a connection to the queue manager that has it: see {@link Client#connectTo}. */
    public Location locate(QueueName queue) {
        Response.Location location = caller.ask(new ManagerOperation.Locate(queue.toString()), Response.Location.class);
        return new Location(location.host(), location.id(), location.url(), QueueName.parse(location.queue()));
    }

    private void change(PeerChange change) {
        caller.call(Call.Kind.CHANGE, new ManagerOperation.ChangePeers(change));
        caller.exchange.run(caller.connection.knownQueues()::clear);
    }
}
