package dev.lanner.manager.engine.intake;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Requests;
import dev.lanner.core.message.Travel;
import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.queue.Journeys;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.queue.Wishes;
import dev.lanner.manager.engine.topic.Topics;
import dev.lanner.manager.engine.transaction.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one sender's messages in, one at a time. Each must end with {@link #discardParts}, however it went. */
public final class Intake {
    /** A receipt and a journal copy. */
    private static final int ENTRIES_OF_WISHES = 2;

    /** A time to reach the queue of 0 asks for one attempt, which must have time to start. */
    private static final long REACH_MILLIS_MIN = 1_000;

    private final Uses uses;
    private final Mentions mentions;
    private final Allowance allowance;
    private final Queues queues;
    private final Topics topics;
    private final World world;
    private final IncomingParts parts;

    /** What every intake works with. */
    public record Surroundings(Queues queues, Topics topics, World world, int messageBytesMax) {}

    public Intake(Uses uses, Allowance allowance, Surroundings surroundings) {
        this.uses = uses;
        mentions = new Mentions(uses);
        this.allowance = allowance;
        queues = surroundings.queues();
        topics = surroundings.topics();
        world = surroundings.world();
        parts = new IncomingParts(world.recorder(), allowance, surroundings.messageBytesMax());
    }

    public void addPart(SessionOperation.SendPart part, boolean hasRoom) {
        parts.add(part, hasRoom);
    }

    /** The size of the later parts so far. */
    public long partBytes() {
        return parts.bytes();
    }

    public void discardParts() {
        parts.discard();
    }

    public Posting read(SessionOperation.Send send) {
        List<Queue> addressed = uses.findAll(send.queue(), send.use());
        MessageView view = parts.check(send);
        Requests requests = view.requests();
        mentions.checkRepliesGoWhereSenderMay(view, requests);
        byte[] head = mentions.withDestinationChecked(send, view);
        int bytes = parts.bytesWith(head);
        Wishes wishes = mentions.wishesOf(head, bytes, requests, addressed);
        var sent = new Message.Sent(
                head,
                bytes,
                send.ageMillis(),
                requests.deadLetter(),
                wishes,
                uses.permit().stamp());
        return post(send, Message.of(sent, world), addressed, sent.sender(), null);
    }

    /** The passage has been checked against the link that it came over. */
    public Posting readForwarded(SessionOperation.Send send, Passage passage, List<Queue> addressed) {
        Boolean deadLetter = parts.check(send).requests().deadLetter();
        boolean isOriginal = passage.reason() == Reason.NONE;
        byte[] head =
                isOriginal && passage.hops() == 1 ? Travel.withNamesAt(passage.origin(), send.head()) : send.head();
        MessageView view = MessageView.of(head);
        view.validate();
        int bytes = parts.bytesWith(head);
        if (!addressed.get(0).name().isOutgoing() && !addressed.get(0).name().isSystem()) {
            mentions.checkRepliesOfForwarded(view, passage.origin(), queues.directory());
        }
        Wishes wishes = isOriginal
                ? mentions.wishesOfForwarded(head, bytes, passage.origin(), passage.sender(), queues)
                : Wishes.NONE;
        Message message = Message.of(new Message.Sent(head, bytes, 0, deadLetter, wishes, passage.sender()), world);
        Journeys.arrive(message, passage, world.time());
        return post(send, message, addressed, passage.sender(), passage);
    }

    /** For a message outside a transaction. */
    public void checkRoomFor(Posting posting) {
        if (world.recorder().isDiskFull()) {
            throw world.recorder().diskFull();
        }
        int bytes = posting.message().bytes();
        for (Queue queue : posting.targets()) {
            if (queues.quotas().limit(queue)) {
                queues.quotas().checkMachine((long) bytes * posting.targets().size());
                screen(queue, () -> queues.quotas().checkQueue(queue, bytes, 0));
            }
        }
    }

    /** Puts the message in its queues. The caller adds what belongs in the same record, and then publishes. */
    public void place(Posting posting) {
        Message[] copies = copiesOf(posting);
        for (int i = 0; i < copies.length; i++) {
            Queue queue = posting.targets().get(i);
            if (posting.send().use() == Use.SEND_SINGLE || queue.isTransactional()) {
                copies[i].sentInTransaction(world.counters().nextSequence(), true, true);
            }
            queues.outcomes().sent(queue, copies[i]);
        }
    }

    public void addTo(Transaction transaction, Posting posting) {
        if (!allowance.covers(posting.send().head().length)) {
            throw allowance.exceeded();
        }
        transaction.checkRoomFor(posting.send().parts() * posting.targets().size());
        transaction.add(posting.targets(), copiesOf(posting), allowance);
        posting.addressed().forEach(queue -> transaction.reliesOn(uses.permit(), queue));
    }

    private Posting post(
            SessionOperation.Send send,
            Message message,
            List<Queue> addressed,
            Stamp sender,
            @Nullable Passage passage) {
        List<Queue> targets = topics.fanOut(addressed, message, send.publisher());
        addressed.forEach(queue -> uses.checkSuits(queue, send.use(), sender));
        if (!targets.equals(addressed)) {
            targets.forEach(queue -> screen(queue, () -> uses.checkSuits(queue, send.use(), sender)));
        }
        if ((long) targets.size() * (send.parts() + ENTRIES_OF_WISHES) > Holdings.MESSAGES_MAX) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "A message of %d bytes is too large to go to %d queues at once, so it was not sent. Split it."
                            .formatted(message.bytes(), targets.size()));
        }
        return new Posting(send, message, addressed, targets, passage);
    }

    private void screen(Queue target, Runnable check) {
        try {
            check.run();
        } catch (LannerException refusal) {
            throw uses.permit().screened(refusal, target);
        }
    }

    /** A message that no queue wants leaves its parts to be discarded. */
    private Message[] copiesOf(Posting posting) {
        List<Queue> targets = posting.targets();
        if (targets.isEmpty()) {
            return new Message[0];
        }
        Message[] copies = posting.message().copiesFor(targets, parts.take(), world.recorder());
        for (int i = 0; i < copies.length; i++) {
            if (targets.get(i).name().isOutgoing()) {
                depart(copies[i], posting);
            }
        }
        return copies;
    }

    private void depart(Message message, Posting posting) {
        SessionOperation.Send send = posting.send();
        Passage passage = posting.passage();
        MessageView view = MessageView.of(send.head());
        long reachMillis = passage != null
                ? passage.reachMillis()
                : Math.max(REACH_MILLIS_MIN, Travel.timeToReachQueueMillis(view));
        Journeys.depart(
                message,
                send.use() == Use.SEND_IN_BATCH ? Use.SEND : send.use(),
                passage == null ? 0 : passage.hops(),
                world.time().after(reachMillis),
                Travel.isTraced(view));
    }
}
