package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.Requests;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueuedMessage;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a batch of messages out of their queue in one commit, and counts them. */
final class Transfer {
    private final Client client;
    private final ClientSession session;
    private final QueueName source;
    private final Tally tally;

    /** A message, and where it goes. */
    record Parcel(QueuedMessage queued, QueueName target, Onward onward) {}

    /** @param refusal null if the commit went through */
    private record Result(Set<Long> taken, @Nullable LannerException refusal) {}

    Transfer(Client client, ClientSession session, QueueName source, Tally tally) {
        this.client = client;
        this.session = session;
        this.source = source;
        this.tally = tally;
    }

    /** Moves them within their queue's family, or with no target deletes them. */
    void settle(List<WholeMessage> batch, @Nullable QueueName target) {
        List<QueuedMessage> messages = batch.stream().map(WholeMessage::queued).toList();
        List<Long> ids = lookupIds(messages);
        count(messages, Batches.attempt(client, session, () -> {
            List<Long> taken = target == null ? session.discard(source, ids) : session.seize(source, ids, target);
            session.commit();
            return Set.copyOf(taken);
        }));
    }

    /** Returns the refusal of a send, after which all of them are where they were, or else null. */
    @Nullable
    LannerException send(List<Parcel> parcels) {
        List<QueuedMessage> messages = parcels.stream().map(Parcel::queued).toList();
        Result result = Batches.attempt(
                client,
                session,
                () -> sendTaken(parcels, Set.copyOf(session.seize(source, lookupIds(messages), null))));
        if (result.refusal() == null) {
            count(messages, result.taken());
        }
        return result.refusal();
    }

    void check(QueueName target) {
        session.sender().check(target);
    }

    void checkNamedBy(Requests requests) {
        Onward.checkNamedBy(requests, session);
    }

    void skip(QueuedMessage message, String reason) {
        tally.skip(reason, message.ref().lookupId());
    }

    private Result sendTaken(List<Parcel> parcels, Set<Long> taken) {
        try {
            for (Parcel parcel : parcels) {
                if (taken.contains(parcel.queued().ref().lookupId())) {
                    parcel.onward().send(session, parcel.target());
                }
            }
            session.commit();
            return new Result(taken, null);
        } catch (LannerException failure) {
            if (!Batches.isRefusal(failure)) {
                throw failure;
            }
            session.rollback();
            return new Result(taken, failure);
        }
    }

    private void count(List<QueuedMessage> messages, Set<Long> taken) {
        tally.addDone(taken.size());
        for (QueuedMessage message : messages) {
            if (!taken.contains(message.ref().lookupId())) {
                skip(
                        message,
                        message.held()
                                ? "Held by a consumer, which 'lanner queue show' names. Run this again once that has finished or been stopped."
                                : "Taken by a consumer, or expired, meanwhile.");
            }
        }
    }

    private static List<Long> lookupIds(List<QueuedMessage> messages) {
        return messages.stream().map(message -> message.ref().lookupId()).toList();
    }
}
