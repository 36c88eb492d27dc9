package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.wire.LinkState;
import dev.lanner.core.wire.LinkStatus;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Journeys;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.queue.Transit;
import dev.lanner.manager.engine.queue.View;
import dev.lanner.manager.store.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Sends one outgoing queue over one link: in order, without waiting for answers, and again after a refusal or a pause. */
final class Outflow {
    /** How much one queue sends before the link's other queues have their turn. */
    private static final int RUN_BYTES = 256 * 1024;

    /** How far the mark on disk, behind which a message may have been transmitted, runs ahead. */
    private static final int MARK_STRIDE = 256;

    /** How many may wait for their answer while memory is short. The rest of it is left to this side's transactions. */
    private static final int FEW_UNANSWERED = 64;

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long PAUSE_MILLIS_MAX = 2_000;

    private final Queue queue;
    private final View view;
    private final PeerLink link;
    private final Queues queues;
    private final World world;
    private final Time.Alarm pauseOver;

    /** What has been transmitted and not answered, by priority, each in order. */
    private final Map<Integer, Deque<Message>> unanswered = new TreeMap<>();

    private int round;
    private long sentBytes;

    /** The last message of a transaction that has not ended. */
    private @Nullable Message inTransaction;

    /** A message whose later parts are going out, and its frame, which follows them. */
    private @Nullable Message large;

    private PeerFrame.@Nullable Forward afterParts;
    private int nextPart;
    private boolean reading;

    /** Unless 0, the destination was full, and one message or transaction at a time finds out whether it still is. */
    private long pauseMillis;

    private long pausedUntil;
    private String lastError = "";

    Outflow(Queue queue, PeerLink link, Queues queues, World world) {
        this.queue = queue;
        this.link = link;
        this.queues = queues;
        this.world = world;
        view = queue.front();
        pauseOver = world.time().alarm(queue::changed);
    }

    /** Returns whether it stopped only to let others have the link. */
    boolean pump() {
        if (!link.isWayOf(queue)) {
            return false;
        }
        view.setRead(true);
        long until = sentBytes + RUN_BYTES;
        while (!reading && sentBytes < until && link.hasRoom()) {
            if (!step()) {
                view.prefetch();
                return false;
            }
            world.recorder().closeIfLarge();
        }
        view.prefetch();
        return !reading;
    }

    void answered(PeerFrame.Answer answer) {
        if (answer.round() == round) {
            Deque<Message> messages = unanswered.getOrDefault(Message.priorityOf(answer.key()), new ArrayDeque<>(0));
            if (large != null && large.key() <= answer.key() && large.priority() == Message.priorityOf(answer.key())) {
                throw Decoder.malformed("a peer has answered for a message that it does not have yet");
            }
            List<Message> settled = new ArrayList<>();
            List<Message> inTime = new ArrayList<>(0);
            while (!messages.isEmpty() && messages.getFirst().key() <= answer.key()) {
                Message message = messages.removeFirst();
                if (answer.refusal() == Reason.REACH_TIMEOUT && !Journeys.isLate(message, world.now())) {
                    inTime.add(message); // It only shared a transaction with one that was late.
                } else {
                    settled.add(message);
                }
            }
            queues.fates().answered(queue, settled, answer.refusal());
            if (!inTime.isEmpty()) {
                messages.addAll(inTime);
                startOver(queues.fates()::returned);
            }
            lastError = answer.cause();
            pauseMillis = 0;
            queue.changed();
        }
    }

    void again(PeerFrame.Again again) {
        if (again.round() == round) {
            startOver(queues.fates()::returned);
            if (!again.cause().isEmpty()) {
                lastError = again.cause();
                pauseMillis = Math.min(PAUSE_MILLIS_MAX, Math.max(FIRST_PAUSE_MILLIS, pauseMillis * 2));
                pausedUntil = world.time().after(pauseMillis);
                pauseOver.ringBy(pausedUntil);
            }
        }
    }

    void close() {
        startOver(queues.fates()::unanswered);
        pauseOver.cancel();
        view.setRead(false);
    }

    LinkStatus status() {
        return new LinkStatus(
                pauseMillis > 0 ? LinkState.FULL : LinkState.CONNECTED,
                lastError,
                Math.max(0, pausedUntil - world.now()));
    }

    /** False if there is nothing to do until the queue changes. */
    private boolean step() {
        if (large != null) {
            sendNextPart(large);
            return true;
        }
        if (inTransaction != null && !queue.owns(inTransaction)) {
            send(new PeerFrame.End(queue.id(), round, false)); // The rest of it has been purged.
            startOver(queues.fates()::unanswered);
        }
        Message next = view.first();
        if (next == null && !view.isComplete()) {
            view.extend();
            return false;
        } else if (inTransaction != null && (next == null || follows(next, inTransaction))) {
            send(new PeerFrame.End(queue.id(), round, true));
            inTransaction = null;
        } else if (next == null || (inTransaction == null && !mayBegin())) {
            return false;
        } else if (next.hasExpired(world.now())) {
            queues.fates().expire(queue, next);
        } else {
            transmit(next);
        }
        return true;
    }

    /** A more urgent message passes between those of a transaction, and does not end it. */
    private static boolean follows(Message next, Message last) {
        return next.key() > last.key() && Journeys.transactionOf(next) != Journeys.transactionOf(last);
    }

    private boolean mayBegin() {
        return !queue.isPaused()
                && (!world.room().isHalfFullOfMessages()
                        || unanswered.values().stream().mapToInt(Deque::size).sum() < FEW_UNANSWERED)
                && (pauseMillis == 0
                        || (world.now() >= pausedUntil
                                && unanswered.values().stream().allMatch(Collection::isEmpty)));
    }

    private void transmit(Message message) {
        Transit transit = Journeys.transitOf(message);
        var send = new SessionOperation.Send(
                queue.name().toString(), transit.use(), 0, message.parts(), message.head(), "");
        var forward = new PeerFrame.Forward(
                queue.id(),
                round,
                message.key(),
                !message.isSuspect(),
                Journeys.passageOf(message, link.ownName(), world),
                send);
        link.carries(queue);
        queue.hold(message, view, MARK_STRIDE);
        unanswered
                .computeIfAbsent(message.priority(), priority -> new ArrayDeque<>())
                .add(message);
        if (transit.use() == Use.SEND_IN_TRANSACTION) {
            inTransaction = message;
        }
        if (transit.traced() && forward.first() && pauseMillis == 0) {
            queues.outcomes()
                    .trace(
                            send.head(),
                            Journeys.originOf(message),
                            transit.hops(),
                            "sent from %s to %s".formatted(link.ownName(), link.peerName()));
            queues.outcomes().publish();
        }
        if (message.parts() == 1) {
            send(forward);
        } else {
            large = message;
            afterParts = forward;
            nextPart = 1;
        }
        queue.lighten(message);
    }

    private void sendNextPart(Message message) {
        if (nextPart == message.parts()) {
            send(Objects.requireNonNull(afterParts));
            large = null;
            afterParts = null;
            return;
        }
        reading = true;
        int inRound = round;
        world.recorder().read(new Query.Body(message.body(nextPart)), content -> {
            if (inRound != round) {
                return;
            }
            reading = false;
            if (content.bytes() != null) {
                send(new PeerFrame.Part(queue.id(), round, new SessionOperation.SendPart(nextPart++, content.bytes())));
            } else {
                queue.skipDamaged(message.key(), String.valueOf(content.damage()));
                send(new PeerFrame.End(queue.id(), round, false));
                startOver(queues.fates()::unanswered);
            }
            queue.changed();
        });
    }

    private void send(PeerFrame.Cargo frame) {
        sentBytes += frame.cost();
        link.sendCargo(frame);
    }

    private void startOver(BiConsumer<Queue, Message> fate) {
        round++;
        inTransaction = null;
        large = null;
        afterParts = null;
        reading = false;
        unanswered.values().forEach(messages -> messages.forEach(message -> fate.accept(queue, message)));
        unanswered.clear();
        queue.changed();
    }
}
