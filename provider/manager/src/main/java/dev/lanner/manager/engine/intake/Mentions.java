package dev.lanner.manager.engine.intake;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Receipt;
import dev.lanner.core.message.Requests;
import dev.lanner.core.message.Travel;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.QueueProperties.Kind;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.queue.Directory;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.queue.Wishes;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queues that a message itself names: for replies, receipts and dead letters, and as its destination. Its sender must
 * not reach through them what it may not reach directly.
 */
final class Mentions {
    private final Uses uses;
    private final Lookup lookup;
    private final Permit permit;

    Mentions(Uses uses) {
        this.uses = uses;
        lookup = uses.lookup();
        permit = uses.permit();
    }

    /** A receipt names the original's destination as its queue for replies, so that counts too. */
    void checkRepliesGoWhereSenderMay(MessageView message, Requests requests) {
        if (!permit.isAdministrator()) {
            Stream.of(message.replyTo(), requests.acknowledge() == 0 ? null : message.destination())
                    .filter(Objects::nonNull)
                    .forEach(lookup::requireToNameForReplies);
        }
    }

    /**
     * The first part as it is to be stored. An operator's retry sends a dead letter to the destination that it names,
     * with the operator's rights, so one that its sender could not have sent to is marked. To refuse it would stop moves.
     */
    byte[] withDestinationChecked(SessionOperation.Send send, MessageView message) {
        String destination = permit.isAdministrator() ? null : message.destination();
        if (destination == null
                || destination.equals(send.queue())
                || lookup.maySendTo(destination)
                || Travel.hasUncheckedDestination(message)) {
            return send.head();
        }
        byte[] head = Travel.withUncheckedDestination(send.head());
        if (MessageView.of(head).bodyOffset() > EncodedMessage.PART_BYTES_MAX || head.length > Frame.HEAD_BYTES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The message was not sent: it names a destination that this user may not send to, and its properties leave no room to say so.");
        }
        return head;
    }

    /** The sender's own queue manager has checked the names that are on it. */
    void checkRepliesOfForwarded(MessageView message, String origin, Directory directory) {
        String replyTo = message.replyTo();
        if (replyTo != null
                && !permit.isAdministrator()
                && (directory.isHere(origin) || !isOn(origin, QueueName.parse(replyTo)))) {
            lookup.requireToNameForReplies(replyTo);
        }
    }

    /** Of what a forwarded message asks for, only receipts concern this queue manager, and only if it knows the way. */
    Wishes wishesOfForwarded(byte[] head, int bytes, String origin, Stamp sender, Queues queues) {
        MessageView message = MessageView.of(head);
        Requests requests = message.requests();
        QueueName admin = requests.adminQueue();
        if (admin == null || (isOn(origin, admin) && !queues.directory().knows(origin))) {
            return Wishes.NONE;
        }
        String destination = message.destination();
        if (destination != null && !isOn(origin, admin) && !permit.isAdministrator()) {
            lookup.requireToNameForReplies(destination);
        }
        Queue adminQueue = isOn(origin, admin) ? queues.outgoing(lookup.resolve(admin)) : named(admin, sender);
        return wishes(head, bytes, requests.acknowledge(), adminQueue, null, false);
    }

    private boolean isOn(String host, QueueName name) {
        if (name.address() instanceof QueueName.Path path && path.host().equals(host)) {
            return true;
        }
        return name.elements().size() == 1
                && lookup.resolve(name).address() instanceof QueueName.Outgoing outgoing
                && outgoing.host().equals(host);
    }

    /** Finds the queues that a message names, so that a slip fails the send instead of losing what it asked for. */
    Wishes wishesOf(byte[] head, int bytes, Requests requests, List<Queue> destinations) {
        if (!requests.needsProperties()) {
            return Wishes.NONE;
        }
        Queue adminQueue = named(requests.adminQueue(), permit.stamp());
        Queue deadLetterQueue = named(requests.deadLetterQueue(), permit.stamp());
        if (deadLetterQueue != null) {
            if (deadLetterQueue.name().isOutgoing()) {
                throw new LannerException(
                        ErrorCode.UNSUPPORTED_NAME,
                        "The message was not sent: its dead-letter queue must be on the queue manager that it is sent through.");
            }
            for (Queue queue : Stream.concat(destinations.stream(), Stream.of(deadLetterQueue))
                    .toList()) {
                if (queue.properties().kind() == Kind.NON_TRANSACTIONAL) {
                    throw Uses.wrongKind(
                            queue,
                            "is not transactional, so it cannot go with a custom dead-letter queue. The message was not sent");
                }
            }
        }
        return wishes(head, bytes, requests.acknowledge(), adminQueue, deadLetterQueue, requests.journal());
    }

    private static Wishes wishes(
            byte[] head,
            int bytes,
            int acknowledge,
            @Nullable Queue adminQueue,
            @Nullable Queue deadLetterQueue,
            boolean journal) {
        MessageView message = MessageView.of(head);
        return new Wishes(
                acknowledge,
                adminQueue == null ? 0 : adminQueue.id(),
                adminQueue != null && adminQueue.name().isOutgoing()
                        ? adminQueue.name().toString()
                        : "",
                deadLetterQueue == null ? 0 : deadLetterQueue.id(),
                journal,
                new CorrelationId.Text(message.id().toString()).tag(),
                adminQueue == null ? 0 : Receipt.of(head, message.id(), 0, false).length,
                bytes - message.bodyOffset());
    }

    private @Nullable Queue named(@Nullable QueueName name, Stamp sender) {
        Queue queue = name == null ? null : Uses.requireQueue(uses.find(name.toString(), Use.SEND));
        if (queue != null) {
            permit.requireAdmission(queue, sender);
        }
        return queue;
    }
}
