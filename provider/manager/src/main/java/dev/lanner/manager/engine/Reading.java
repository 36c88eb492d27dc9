package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.delivery.Browse;
import dev.lanner.manager.engine.delivery.Holder;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.delivery.Lease;
import dev.lanner.manager.engine.delivery.Outbox;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.queue.Damage;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Stock;
import dev.lanner.manager.engine.queue.Verdict;
import dev.lanner.manager.engine.transaction.Participant;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's questions that wait for the store: pages, parts of long messages, and messages that a tool seizes. */
final class Reading {
    private static final int READS_MAX = 64;

    private final Holder session;
    private final Participant participant;
    private final Receiving receiving;
    private final Uses uses;
    private final Connection connection;
    private final Services services;
    private final Outbox.Stream answers;
    private @Nullable Lease lastBrowsed;
    private @Nullable Browse waiting;
    private int reads;
    private boolean ended;

    Reading(Holder session, Participant participant, Receiving receiving, Connection connection, Services services) {
        this.session = session;
        this.participant = participant;
        this.receiving = receiving;
        this.connection = connection;
        this.services = services;
        uses = new Uses(connection.lookup());
        answers = connection.peer().stream();
    }

    void browse(MessageOperation.Browse browse, long number) {
        if (browse.waitMillis() > 0) {
            stopWaiting();
        }
        checkReads();
        Queue queue = receiving.source(browse.queue(), Right.PEEK);
        var reader = new Browse.Reader() {
            @Override
            public void page(List<Message> messages) {
                LannerException refusal = receiving.refusalOf(Right.PEEK, queue);
                if (refusal != null) {
                    failed(refusal);
                    return;
                }
                long now = services.world().now();
                lastBrowsed = messages.isEmpty() ? null : new Lease(queue, messages.get(messages.size() - 1), 0, now);
                List<QueuedMessage> page = messages.stream()
                        .map(message -> message.toWire(queue.id(), now, queue.isHeld(message.key())))
                        .map(message -> browse.bodies() ? message : message.withoutBody())
                        .toList();
                long position =
                        messages.stream().mapToLong(Message::changedAt).max().orElse(0);
                answer(new Response.Page(session.number(), number, page), position);
            }

            @Override
            public void failed(LannerException cause) {
                answer(new Response.Refused(session.number(), number, cause.code(), cause.getMessage()), 0);
            }
        };
        if (browse.way() == MessageOperation.Way.INVENTORY) {
            new Stock(queue, services.world())
                    .list(
                            Selector.parse(browse.selector()),
                            Math.max(0, browse.from()),
                            () -> !ended,
                            found -> reader.page(Browse.firstPageOf(browse, found)));
        } else {
            Browse started = services.dispatchers().browse(queue, browse, reader);
            waiting = browse.waitMillis() > 0 ? started : waiting;
        }
        reads++;
    }

    void seize(MessageOperation.Seize seize, long number) {
        checkReads();
        Queue queue = receiving.source(seize.queue(), Right.RECEIVE);
        Holdings holdings = session.holdings();
        if (participant.transaction() != null
                || seize.lookupIds().size()
                        > Math.min(MessageOperation.Seize.MESSAGES_MAX, Holdings.MESSAGES_MAX - holdings.size())) {
            throw new LannerException(
                    ErrorCode.NOT_ALLOWED,
                    "Messages are seized outside XA branches, up to %d at a time and %d in a batch."
                            .formatted(MessageOperation.Seize.MESSAGES_MAX, Holdings.MESSAGES_MAX));
        }
        if (queue.isPaused()) {
            connection.permit().require(Right.PROPERTIES, queue); // As it takes to resume it.
        }
        Verdict verdict = switch (seize.purpose()) {
            case MOVE ->
                new Verdict(
                        Verdict.Kind.MOVE,
                        uses.checkMove(queue, seize.target()).name().suffix());
            case PASS_ON -> new Verdict(Verdict.Kind.PASS_ON, "");
            case DISCARD -> new Verdict(Verdict.Kind.DISCARD, "");
        };
        long round = holdings.round();
        List<Long> seized = new ArrayList<>();
        reads++;
        new Stock(queue, services.world())
                .seize(
                        seize.lookupIds(),
                        () -> holdings.round() == round,
                        message -> {
                            message.atCommit(verdict);
                            holdings.addSeized(queue, message, services.world().now());
                            seized.add(message.key());
                        },
                        () -> {
                            connection
                                    .permit()
                                    .audit(
                                            "messages-seized",
                                            "queue",
                                            queue.name(),
                                            "for",
                                            seize.purpose(),
                                            "messages",
                                            seized.size());
                            answer(
                                    new Response.Seized(
                                            session.number(),
                                            number,
                                            seized.stream().sorted().toList()),
                                    0);
                        });
    }

    void fetchPart(MessageOperation.FetchPart fetch, long number) {
        checkReads();
        Lease lease = lastBrowsed != null && lastBrowsed.isOn(fetch.message())
                ? lastBrowsed
                : receiving.findHeld(fetch.message());
        if (lease == null
                || fetch.index() < 1
                || fetch.index() >= lease.message().parts()) {
            throw gone();
        }
        connection.permit().require(Right.PEEK, lease.queue());
        reads++;
        services.recorder().read(new Query.Body(lease.message().body(fetch.index())), content -> {
            if (content.bytes() != null) {
                answer(new Response.Part(session.number(), number, content.bytes()), 0);
            } else {
                if (content.damage() != null) {
                    lease.queue().damage().skip(lease.message(), content.damage());
                }
                LannerException cause = content.damage() == null ? gone() : damaged(content.damage());
                answer(new Response.Refused(session.number(), number, cause.code(), cause.getMessage()), 0);
            }
        });
    }

    void describe(BranchOperation.DescribeBranch describe, long number) {
        checkReads();
        connection.permit().requireAdministrator("see a branch's messages");
        InDoubt messages = services.prepared().messagesOf(describe.id());
        reads++;
        messages.describe(
                describe.skipped(), page -> answer(new Response.BranchMessages(session.number(), number, page), 0));
    }

    void close() {
        ended = true;
        stopWaiting();
    }

    private void stopWaiting() {
        if (waiting != null) {
            waiting.stopWaiting();
            waiting = null;
        }
    }

    private void answer(Response response, long position) {
        reads--;
        answers.send(response, position);
    }

    private void checkReads() {
        if (reads >= READS_MAX) {
            throw new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A session may wait for %d pages and parts at a time.".formatted(READS_MAX));
        }
    }

    private static LannerException gone() {
        return new LannerException(ErrorCode.MESSAGE_NOT_FOUND, "The message is no longer in its queue.");
    }

    private static LannerException damaged(String where) {
        return new LannerException(
                ErrorCode.STORE_DAMAGED,
                "Part of the message is damaged, so it was not delivered: " + where + ". " + Damage.ADVICE);
    }
}
