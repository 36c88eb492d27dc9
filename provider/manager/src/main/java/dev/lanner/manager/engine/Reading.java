package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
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
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Stock;
import dev.lanner.manager.engine.queue.Verdict;
import dev.lanner.manager.engine.transaction.Participant;
import dev.lanner.manager.store.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session's questions. Each has an answer of its own, which may wait for the store or for room on the link. */
final class Reading {
    private static final int READS_MAX = 64;

    private final Holder session;
    private final Participant participant;
    private final Receiving receiving;
    private final Uses uses;
    private final Connection connection;
    private final Services services;
    private final Outbox.Stream answers;
    private @Nullable Parts lastBrowsed;
    private @Nullable Browse waiting;
    private int reads;
    private boolean ended;

    /** Where a long message is stored. It keeps none of the bytes. */
    private record Parts(Queue queue, long key, long[] bodies) {
        Parts(Queue queue, Message message) {
            this(queue, message.key(), message.bodies());
        }

        boolean areOf(MessageRef ref) {
            return key == ref.lookupId() && queue.id() == ref.queueId();
        }
    }

    Reading(Holder session, Participant participant, Receiving receiving, Connection connection, Services services) {
        this.session = session;
        this.participant = participant;
        this.receiving = receiving;
        this.connection = connection;
        this.services = services;
        uses = new Uses(connection.lookup());
        answers = connection.peer().stream();
    }

    /** Starts on an operation that has an answer of its own. Returns false for any other. */
    boolean ask(Operation operation, long number) {
        if (operation instanceof MessageOperation.Browse browse) {
            browse(browse, number);
        } else if (operation instanceof MessageOperation.Seize seize) {
            seize(seize, number);
        } else if (operation instanceof MessageOperation.FetchPart fetch) {
            fetchPart(fetch, number);
        } else if (operation instanceof BranchOperation.DescribeBranch describe) {
            whenLinkHasRoom(number, () -> describe(describe, number));
        } else if (operation instanceof ManagerOperation.PullBackup pull) {
            services.backups()
                    .pull(session, connection.permit(), pull.piece(), number, piece -> answers.send(piece, 0));
        } else if (operation instanceof Operation.Question question) {
            whenLinkHasRoom(number, () -> answer(question, number));
        } else {
            return false;
        }
        return true;
    }

    private void answer(Operation.Question question, long number) {
        var questions = new Questions(connection.lookup(), connection.clients(), services);
        answer(
                questions.answer(question, session.number(), number),
                services.recorder().position());
    }

    private void browse(MessageOperation.Browse browse, long number) {
        if (browse.waitMillis() > 0) {
            stopWaiting();
        }
        Queue queue = receiving.source(browse.queue(), Right.PEEK);
        var reader = new PageReader(queue, browse.bodies(), number);
        if (browse.way() == MessageOperation.Way.INVENTORY) {
            whenLinkHasRoom(number, () -> list(queue, browse, reader));
            return;
        }
        checkReads();
        Browse started = services.dispatchers().browse(queue, browse, reader);
        waiting = browse.waitMillis() > 0 ? started : waiting;
        reads++;
    }

    private void list(Queue queue, MessageOperation.Browse browse, PageReader reader) {
        new Stock(queue, services.world())
                .list(
                        Selector.parse(browse.selector()),
                        Math.max(0, browse.from()),
                        () -> !ended,
                        expecting(Browse.PAGE_BYTES_MAX, found -> reader.page(Browse.firstPageOf(browse, found))));
    }

    private void seize(MessageOperation.Seize seize, long number) {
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
        if (!services.world().room().isLeftBeside(holdings.size())) {
            throw services.world().room().full(ErrorCode.TRANSACTION_TOO_LARGE, "No more messages were taken");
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

    private void fetchPart(MessageOperation.FetchPart fetch, long number) {
        Parts parts = partsOf(fetch.message());
        if (parts == null || fetch.index() < 1 || fetch.index() >= parts.bodies().length) {
            throw gone();
        }
        connection.permit().require(Right.PEEK, parts.queue());
        var query = new Query.Body(parts.bodies()[fetch.index()]);
        whenLinkHasRoom(
                number,
                () -> services.recorder().read(query, expecting(Frame.PART_BYTES_MAX, content -> {
                    if (content.bytes() != null) {
                        answer(new Response.Part(session.number(), number, content.bytes()), 0);
                    } else if (content.damage() != null) {
                        parts.queue().damage().skip(parts.key(), content.damage());
                        refuse(number, damaged(content.damage()));
                    } else {
                        refuse(number, gone());
                    }
                })));
    }

    private @Nullable Parts partsOf(MessageRef ref) {
        if (lastBrowsed != null && lastBrowsed.areOf(ref)) {
            return lastBrowsed;
        }
        Lease lease = receiving.findHeld(ref);
        return lease == null ? null : new Parts(lease.queue(), lease.message());
    }

    private void describe(BranchOperation.DescribeBranch describe, long number) {
        connection.permit().requireAdministrator("see a branch's messages");
        services.prepared()
                .messagesOf(describe.id())
                .describe(
                        describe.skipped(),
                        expecting(
                                Browse.PAGE_BYTES_MAX,
                                page -> answer(new Response.BranchMessages(session.number(), number, page), 0)));
    }

    /** The action must throw, or lead to one answer. */
    private void whenLinkHasRoom(long number, Runnable action) {
        checkReads();
        reads++;
        Runnable attempt = () -> {
            try {
                if (!ended) {
                    action.run();
                }
            } catch (LannerException refusal) {
                refuse(number, refusal);
            }
        };
        if (connection.peer().hasRoomOrWakes(attempt)) {
            attempt.run();
        }
    }

    /** Keeps room on the link from now until the store's answer has come, so that reads cannot pile up. */
    private <R> Consumer<R> expecting(int bytes, Consumer<R> answer) {
        connection.peer().expect(bytes);
        return result -> {
            answer.accept(result);
            connection.peer().expect(-bytes);
        };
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

    private void refuse(long number, LannerException cause) {
        answer(
                new Response.Refused(session.number(), number, cause.code(), cause.getMessage()),
                services.recorder().position());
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

    private final class PageReader implements Browse.Reader {
        private final Queue queue;
        private final boolean bodies;
        private final long number;

        PageReader(Queue queue, boolean bodies, long number) {
            this.queue = queue;
            this.bodies = bodies;
            this.number = number;
        }

        @Override
        public boolean isReady(Runnable orLater) {
            return connection.peer().hasRoomOrWakes(orLater);
        }

        @Override
        public void page(List<Message> messages) {
            LannerException refusal = receiving.refusalOf(Right.PEEK, queue);
            if (refusal != null) {
                failed(refusal);
                return;
            }
            long now = services.world().now();
            lastBrowsed = messages.isEmpty() ? null : new Parts(queue, messages.get(messages.size() - 1));
            List<QueuedMessage> page = messages.stream()
                    .map(message -> message.toWire(queue.id(), now, queue.isHeld(message.key())))
                    .map(message -> bodies ? message : message.withoutBody())
                    .toList();
            long position =
                    messages.stream().mapToLong(Message::changedAt).max().orElse(0);
            answer(new Response.Page(session.number(), number, page), position);
        }

        @Override
        public void failed(LannerException cause) {
            refuse(number, cause);
        }
    }
}
