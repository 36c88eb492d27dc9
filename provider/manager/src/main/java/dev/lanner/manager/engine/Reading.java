package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.delivery.Holder;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.Inventory;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Verdict;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.engine.transaction.Participant;
import java.util.ArrayList;
import java.util.List;

/** A session's operations that have an answer of their own, which may wait for the store or for room on the link. */
final class Reading {
    private final Holder session;
    private final Participant participant;
    private final Receiving receiving;
    private final Connection connection;
    private final Services services;
    private final Answers answers;
    private final Browsing browsing;

    Reading(Holder session, Participant participant, Receiving receiving, Connection connection, Services services) {
        this.session = session;
        this.participant = participant;
        this.receiving = receiving;
        this.connection = connection;
        this.services = services;
        answers = new Answers(session.number(), connection.outlet(), services.recorder());
        browsing = new Browsing(answers, receiving, connection.permit(), services);
    }

    /** Starts on the operation, or returns false if it is of another kind. */
    boolean ask(Operation operation, long number) {
        if (operation instanceof MessageOperation.Browse browse) {
            if (browse.way() == MessageOperation.Way.INVENTORY) {
                answers.beginWhenRoom(number, () -> browsing.takeInventory(browse, number));
            } else {
                answers.begin(number, () -> browsing.browse(browse, number));
            }
        } else if (operation instanceof MessageOperation.FetchPart fetch) {
            answers.beginWhenRoom(number, () -> browsing.fetchPart(fetch, number));
        } else if (operation instanceof MessageOperation.Seize seize) {
            answers.begin(number, () -> seize(seize, number));
        } else if (operation instanceof BranchOperation.DescribeBranch describe) {
            answers.beginWhenRoom(number, () -> describe(describe, number));
        } else if (operation instanceof ManagerOperation.PullBackup pull) {
            answers.begin(number, () -> pullBackup(pull, number));
        } else if (operation instanceof Operation.Question question) {
            answers.beginWhenRoom(number, () -> answer(question, number));
        } else {
            return false;
        }
        return true;
    }

    void close() {
        answers.end();
        browsing.close();
    }

    private void answer(Operation.Question question, long number) {
        var questions = new Questions(connection.lookup(), connection.clients(), services);
        answers.give(
                questions.answer(question, session.number(), number),
                services.recorder().position());
    }

    private void pullBackup(ManagerOperation.PullBackup pull, long number) {
        services.backups().pull(session, connection.permit(), pull.piece(), number, piece -> answers.give(piece, 0));
    }

    private void describe(BranchOperation.DescribeBranch describe, long number) {
        connection.permit().requireAdministrator("see a branch's messages");
        InDoubt messages = services.prepared().messagesOf(describe.id());
        messages.describe(
                describe.skipped(),
                answers.expecting(
                        Inventory.PAGE_BYTES,
                        page -> answers.give(new Response.BranchMessages(session.number(), number, page), 0)));
    }

    private void seize(MessageOperation.Seize seize, long number) {
        Queue queue = receiving.source(seize.queue(), Right.RECEIVE);
        Permit permit = connection.permit();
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
            permit.require(Right.PROPERTIES, queue); // As it takes to resume it.
        }
        if (!services.world().room().isLeftBeside(holdings.size())) {
            throw services.world().room().full(ErrorCode.TRANSACTION_TOO_LARGE, "No more messages were taken");
        }
        Verdict verdict = switch (seize.purpose()) {
            case MOVE ->
                new Verdict(
                        Verdict.Kind.MOVE,
                        new Uses(connection.lookup())
                                .checkMove(queue, seize.target())
                                .name()
                                .suffix());
            case PASS_ON -> new Verdict(Verdict.Kind.PASS_ON, "");
            case DISCARD -> new Verdict(Verdict.Kind.DISCARD, "");
        };
        long round = holdings.round();
        List<Long> seized = new ArrayList<>();
        new Inventory(queue, services.world())
                .seize(
                        seize.lookupIds(),
                        () -> holdings.round() == round,
                        message -> {
                            message.atCommit(verdict);
                            holdings.addSeized(queue, message, services.world().now());
                            seized.add(message.key());
                        },
                        () -> {
                            permit.audit(
                                    "messages-seized",
                                    "queue",
                                    queue.name(),
                                    "for",
                                    seize.purpose(),
                                    "messages",
                                    seized.size());
                            seized.sort(null);
                            answers.give(new Response.Seized(session.number(), number, seized), 0);
                        });
    }
}
