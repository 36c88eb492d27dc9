package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Travel;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Admission;
import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.intake.Posting;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.queue.Directory;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Lookup;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether a message from one link may come in, in whose name, and if not, with which of MSMQ's classes. */
final class ArrivalCheck {
    private static final int HOPS_MAX = 16;
    private static final int SENDER_LENGTH_MAX = (HOPS_MAX + 1) * 2 * (Account.NAME_LENGTH_MAX + 1);

    private final Peer peer;
    private final Peers peers;
    private final Ledger ledger;
    private final Lookup lookup;
    private final Uses uses;
    private final NamedDestinations namedDestinations;
    private final Queues queues;
    private final boolean authenticated;

    /** Parsing is kept off the path of each message: a stream has one destination, so the last is usually the next. */
    private QueueName lastDestination = QueueName.DEAD_LETTER;

    /** @param reason {@link Reason#NONE} if the message may come again later */
    record Refusal(Reason reason, String cause) {
        boolean passes() {
            return reason == Reason.NONE;
        }
    }

    /** @param authenticated whether the other end of the link is known to be this peer */
    ArrivalCheck(Peer peer, Peers peers, Ledger ledger, Lookup lookup, Queues queues, boolean authenticated) {
        this.peer = peer;
        this.peers = peers;
        this.ledger = ledger;
        this.lookup = lookup;
        this.queues = queues;
        this.authenticated = authenticated;
        uses = new Uses(lookup);
        namedDestinations = new NamedDestinations(peer, peers, lookup);
    }

    Uses uses() {
        return uses;
    }

    /** Passes the message on to the action. Null unless either refuses it. */
    @Nullable
    Refusal clear(PeerFrame.Forward forward, Intake intake, Consumer<Posting> action) {
        SessionOperation.Send send = forward.send();
        try {
            Passage passage = vouched(forward.passage());
            List<Queue> addressed = destinationOf(send, passage);
            Refusal refusal = refusalAt(addressed.get(0), passage);
            if (refusal == null) {
                Posting posting = intake.readForwarded(send, passage, addressed);
                action.accept(
                        namedDestinations.needsMark(send.head())
                                ? intake.readForwarded(marked(send), passage, addressed)
                                : posting);
            }
            return refusal;
        } catch (LannerException e) {
            return refusalFor(e, send.use());
        }
    }

    static @Nullable Refusal attempt(Runnable check) {
        try {
            check.run();
            return null;
        } catch (LannerException e) {
            return refusalFor(e, Use.SEND_IN_TRANSACTION);
        }
    }

    private static SessionOperation.Send marked(SessionOperation.Send send) {
        byte[] head = Travel.withUncheckedDestination(send.head());
        return new SessionOperation.Send(
                send.queue(), send.use(), send.ageMillis(), send.parts(), head, send.publisher());
    }

    /** Each link puts its peer's name before the sender's, so that no peer can pass for a user of another. */
    private Passage vouched(Passage claimed) {
        String origin = claimed.hops() == 1 ? peer.name() : Peers.checkName(claimed.origin());
        Peer way = claimed.hops() == 1 ? peer : peers.nextHop(origin);
        if (way != null && !way.equals(peer) && !peer.settings.directory()) {
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "'%s' is reached through '%s', so '%s' cannot speak for it."
                            .formatted(origin, way.name(), peer.name()));
        }
        Stamp sender = claimed.sender();
        if (claimed.hops() < 1
                || sender.user().length() > SENDER_LENGTH_MAX
                || Math.min(claimed.receiveMillis(), claimed.delayMillis()) < 0) {
            throw Decoder.malformed("a peer's message has an impossible sender, time or count of hops");
        }
        var stamp = new Stamp(
                authenticated && sender.isAuthenticated() ? peer.name() + "\\" + sender.user() : "",
                sender.encrypted() && lookup.permit().stamp().encrypted());
        return new Passage(
                origin,
                claimed.hops(),
                stamp,
                claimed.reason(),
                claimed.receiveMillis(),
                claimed.reachMillis(),
                claimed.delayMillis(),
                claimed.flagged());
    }

    private List<Queue> destinationOf(SessionOperation.Send send, Passage passage) {
        if (!send.queue().equals(lastDestination.toString())) {
            lastDestination = QueueName.parse(send.queue());
        }
        QueueName name = lookup.resolve(lastDestination);
        QueueName there = Directory.atDestination(name);
        boolean comesBack = there.isSystem()
                && !there.isJournal()
                && passage.reason() != Reason.NONE
                && send.use() == Use.SEND
                && ledger.wasSentTo;
        if (!comesBack) {
            return uses.findAll(name.toString(), send.use());
        }
        return List.of(
                name.isOutgoing()
                        ? queues.outgoing(name)
                        : ownDeadLetterQueue(send).orElseGet(() -> queues.find(name)));
    }

    /** A peer cannot reach a queue by calling a message a dead letter, so the one that it names must be open to the peer. */
    private Optional<Queue> ownDeadLetterQueue(SessionOperation.Send send) {
        try {
            MessageView view = MessageView.of(send.head());
            view.validate();
            return Optional.ofNullable(view.requests().deadLetterQueue())
                    .map(name -> uses.findAll(name.toString(), Use.SEND).get(0))
                    .filter(queue -> !queue.name().isOutgoing()
                            && !queue.name().isTopic()
                            && queue.properties().admission().equals(Admission.ANYONE));
        } catch (LannerException closed) {
            return Optional.empty();
        }
    }

    private static @Nullable Refusal refusalAt(Queue queue, Passage passage) {
        Admission admission = queue.properties().admission();
        if (passage.reachMillis() <= 0) {
            return new Refusal(Reason.REACH_TIMEOUT, "A message's time ran out on the way.");
        } else if (passage.hops() > (queue.name().isOutgoing() ? HOPS_MAX - 1 : HOPS_MAX)) {
            return new Refusal(
                    Reason.TOO_MANY_HOPS,
                    "A message has crossed %d links. Look for a circle in the routes or the distribution lists."
                            .formatted(HOPS_MAX));
        } else if (admission.authenticated() && !passage.sender().isAuthenticated()) {
            return new Refusal(
                    Reason.NOT_AUTHENTICATED,
                    "Queue '%s' needs a login at the send and on every link.".formatted(queue.name()));
        } else if (!admission.admits(passage.sender())) {
            return new Refusal(Reason.NOT_ENCRYPTED, "Queue '%s' needs TLS on every link.".formatted(queue.name()));
        }
        return null;
    }

    private static Refusal refusalFor(LannerException cause, Use use) {
        Reason reason = switch (cause.code()) {
            case QUOTA_EXCEEDED, DISK_FULL, LIMIT_EXCEEDED -> Reason.NONE;
            case ACCESS_DENIED -> Reason.ACCESS_DENIED;
            case TRANSACTION_USAGE ->
                use == Use.SEND_ALONE ? Reason.NOT_TRANSACTIONAL_MESSAGE : Reason.NOT_TRANSACTIONAL_QUEUE;
            case MESSAGE_TOO_LARGE, TRANSACTION_TOO_LARGE, MALFORMED -> Reason.TOO_LARGE;
            default -> Reason.BAD_DESTINATION;
        };
        return new Refusal(reason, cause.getMessage());
    }
}
