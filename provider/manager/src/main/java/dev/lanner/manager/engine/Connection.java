package dev.lanner.manager.engine;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.delivery.Backlog;
import dev.lanner.manager.engine.delivery.Outlet;
import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.engine.peer.Line;
import dev.lanner.manager.engine.peer.PeerLink;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Replay;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.engine.security.Logins;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.engine.transaction.Branches;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One link, from its hello to its end. It turns requests into calls on its client's sessions. */
public final class Connection {
    private static final long HELLO_MILLIS_MAX = 10_000;
    private static final int EARLY_REQUESTS_MAX = 16;

    /** Links are checked for silence together, so that idle ones do not each wake a thread. */
    private static final long SILENCE_STEP_MILLIS = 1_000;

    private final Outlet outlet;
    private final Entrance entrance;
    private final Allowance allowance;
    private final Clients clients;
    private final Services services;
    private final Time.Alarm silence;

    private final Branches.Party party;

    /** Requests that came while the login was being checked, or a replay or the prepared branches were being read. */
    private final Deque<Request> deferred = new ArrayDeque<>();

    private @Nullable Client client;
    private @Nullable Lookup lookup;
    private @Nullable PeerLink peerLink;
    private volatile boolean heldUp;
    private @Nullable Runnable afterHoldUp;
    private long heardAt;
    private boolean closed;

    // The alarm calls this connection only later.
    @SuppressWarnings("NullAway")
    Connection(Outlet outlet, Entrance entrance, Clients clients, Services services) {
        this.outlet = outlet;
        this.entrance = entrance;
        allowance = new Allowance(
                services.options().limits().uncommittedBytes(), services.world().room());
        takeRoom(1);
        party = new Branches.Party(allowance);
        this.clients = clients;
        this.services = services;
        silence = services.world().time().alarm(this::checkSilence);
        if (services.prepared().isLoading()) {
            heldUp = true;
            services.prepared().whenLoaded(this::carryOn);
        }
        if (!isInProcess()) {
            silence.ringBy(services.world().time().after(HELLO_MILLIS_MAX));
        }
    }

    public void receive(Request request) {
        if (closed) {
            return;
        }
        heardAt = services.world().now();
        try {
            if (lookup != null && request instanceof Request.Ping) {
                outlet.send(new Response.Pong());
            } else if (request instanceof Request.Ping && services.recorder().replication() != null) {
                return; // A client that looks for the leader knocks so, and the link's first pulse has answered.
            } else if (heldUp && lookup == null && deferred.size() >= EARLY_REQUESTS_MAX) {
                throw Decoder.malformed("the client did not wait to be welcomed");
            } else if (heldUp) {
                deferred.add(request);
            } else if (lookup == null) {
                greet(request);
            } else if (request instanceof Request.Peer fromPeer) {
                peerLink = peerLink == null ? services.forwarding().link(line(), null) : peerLink;
                peerLink.receive(fromPeer.frame());
            } else if (client == null) {
                throw Decoder.malformed("a peer that was called has sent a client's frame");
            } else if (request instanceof Request.Command command) {
                client.run(command, this);
            } else if (request instanceof Request.Replay replay) {
                replay(client, replay.acknowledged());
            } else {
                throw Decoder.malformed("a second hello");
            }
        } catch (LannerException e) {
            dismiss(e);
        }
        services.recorder().closeIfLarge();
    }

    /** The transport has lost the link, or the client has closed it. */
    public void lost() {
        close("The link was lost.", true);
    }

    /** Tells the client why, and closes the link. */
    public void dismiss(LannerException cause) {
        dismiss(cause, true);
    }

    private void dismiss(LannerException cause, boolean mayHaveCrashed) {
        if (!closed) {
            outlet.send(new Response.Dismissed(cause.code(), cause.getMessage()));
            close(cause.getMessage(), mayHaveCrashed);
        }
    }

    /** Whether it keeps requests for later, so that its transport should bring no more. Any thread may ask. */
    public boolean isHeldUp() {
        return heldUp;
    }

    /** One action may wait at a time. */
    public void whenNotHeldUp(Runnable action) {
        afterHoldUp = heldUp ? action : null;
        if (!heldUp) {
            action.run();
        }
    }

    /** What its responses take until they have left. Any thread may use it. */
    public Backlog backlog() {
        return outlet.backlog();
    }

    void close(String cause, boolean mayHaveCrashed) {
        if (!closed) {
            closed = true;
            silence.cancel();
            outlet.close(cause);
            clients.closed(this);
            takeRoom(-1);
            if (client != null) {
                client.linkClosed(mayHaveCrashed);
            }
            if (peerLink != null) {
                peerLink.closed(cause);
            }
        }
    }

    /** This queue manager has opened the link, so no hello comes. */
    void openTo(Call call) {
        try {
            heardAt = services.world().now();
            lookup = new Lookup(services.security().permitOfPeer(call.peerName(), entrance), services.queues(), false);
            peerLink = services.forwarding().link(line(), call);
        } catch (LannerException e) {
            dismiss(e);
            call.failed(e.getMessage());
        }
    }

    private void takeRoom(int count) {
        allowance.take(Cost.CONNECTION, count);
        allowance.take(Cost.TLS, entrance.encrypted() && !isInProcess() ? count : 0);
    }

    private Line line() {
        return new Line(outlet.stream(), lookup(), allowance, this::dismiss);
    }

    Outlet outlet() {
        return outlet;
    }

    Clients clients() {
        return clients;
    }

    String address() {
        return entrance.address();
    }

    Branches.Party party() {
        return party;
    }

    boolean isInProcess() {
        return entrance.inProcess();
    }

    /** A link has one from its welcome on. */
    Lookup lookup() {
        return Objects.requireNonNull(lookup);
    }

    Permit permit() {
        return lookup().permit();
    }

    Allowance allowance() {
        return allowance;
    }

    void applyRightsEverywhere() {
        clients.applyRights();
    }

    void applyRights() {
        String lapse = lookup == null ? null : permit().lapse();
        if (lapse != null) {
            dismiss(new LannerException(ErrorCode.LOGIN_REFUSED, lapse), false);
        } else if (peerLink != null) {
            peerLink.rightsChanged();
        }
        if (client != null && !closed) {
            client.applyRights();
        }
    }

    private void greet(Request request) {
        if (!(request instanceof Request.Hello hello)) {
            throw Decoder.malformed("the first frame is not a hello");
        }
        if (hello.version() != Frame.VERSION) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_VERSION,
                    "The client speaks protocol version %d, but the queue manager speaks %d. Upgrade the older one."
                            .formatted(hello.version(), Frame.VERSION));
        }
        UUID id = Request.Hello.clientOf(hello.key());
        heldUp = true;
        services.logins().attempt(hello.login(), entrance, id, new Logins.Applicant() {
            @Override
            public boolean isWaiting() {
                return !closed;
            }

            @Override
            public void admit(Permit permit) {
                if (!closed) {
                    lookup = new Lookup(permit, services.queues(), hello.createQueues());
                    client = clients.greet(id);
                    client.welcome(Connection.this, hello.ticket());
                    carryOn();
                }
            }

            @Override
            public void dismiss(LannerException cause) {
                Connection.this.dismiss(cause);
            }
        });
    }

    private void replay(Client replaying, List<MessageRef> acknowledged) {
        heldUp = true;
        replaying.beginReplay();
        Replay.start(acknowledged, services.queues(), queue -> mayReplayOn(queue, replaying), () -> {
            if (!closed) {
                replaying.replayed();
            }
            carryOn();
        });
    }

    private boolean mayReplayOn(Queue queue, Client replaying) {
        UUID owner = queue.name().owner();
        return permit().has(Right.RECEIVE, queue)
                && !queue.name().isOutgoing()
                && (owner == null || owner.equals(replaying.id()));
    }

    private void carryOn() {
        heldUp = false;
        while (!deferred.isEmpty() && !heldUp) {
            receive(deferred.removeFirst());
        }
        if (afterHoldUp != null) {
            whenNotHeldUp(afterHoldUp);
        }
    }

    private void checkSilence() {
        long since = services.recorder().isStoreBehind() ? services.world().now() : heardAt;
        long deadline = since + Frame.SILENCE_MILLIS_MAX;
        if (lookup != null && services.world().now() < deadline) {
            silence.ringBy(deadline + Math.floorMod(-deadline, SILENCE_STEP_MILLIS));
        } else if (lookup == null && heldUp) {
            dismiss(new LannerException(
                    ErrorCode.UNAVAILABLE,
                    "The login did not get its turn within %d ms: the queue manager is starting, or many logins from this address have failed. Try again."
                            .formatted(HELLO_MILLIS_MAX)));
        } else {
            long millis = lookup == null ? HELLO_MILLIS_MAX : Frame.SILENCE_MILLIS_MAX;
            dismiss(new LannerException(
                    ErrorCode.UNAVAILABLE, "Nothing was heard over the link for %d ms.".formatted(millis)));
        }
    }
}
