package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Requests;
import dev.lanner.core.message.Travel;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Reason;
import dev.lanner.operations.Transfer.Parcel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends messages on to other queues, and singles out those that are refused, so that the rest can go. */
final class Forwarder {
    private static final int DESTINATIONS_KEPT_MAX = 16_384;

    private final Client client;
    private final Transfer transfer;
    private final QueueName source;
    private final @Nullable QueueName target;
    private final Map<String, Destination> destinations = new HashMap<>();

    /** The refusal, or empty, for each set of queues that messages name for their receipts and dead letters. */
    private final Map<Requests, String> namedQueues = new HashMap<>();

    /** What is known of a destination, so that a million messages for one that is full do not each need a commit. */
    private static final class Destination {
        @Nullable
        QueueName queue;

        String refusal = "";
        long refusesBytes = Long.MAX_VALUE;

        void refuse(long bytes, String reason) {
            refusesBytes = Math.min(refusesBytes, bytes);
            refusal = refusal.isEmpty() ? reason : refusal;
        }
    }

    /** @param target null to retry each message at its own destination */
    Forwarder(Client client, Transfer transfer, QueueName source, @Nullable QueueName target) {
        this.client = client;
        this.transfer = transfer;
        this.source = source;
        this.target = target;
    }

    /** Whether the other name means this queue. One that cannot be described is another, or a send to it will say why. */
    static boolean isSame(Client client, QueueName queue, QueueName other) {
        try {
            return queue.equals(other) || client.admin().describe(other).name().equals(queue.toString());
        } catch (LannerException failure) {
            if (!Batches.isRefusal(failure)) {
                throw failure;
            }
            return false;
        }
    }

    void sendOn(List<WholeMessage> batch) {
        List<Parcel> parcels = new ArrayList<>();
        for (WholeMessage message : batch) {
            MessageView view = MessageView.of(message.bytes());
            Destination destination =
                    destination(target != null ? target.toString() : String.valueOf(view.destination()));
            QueueName queue = destination.queue;
            String obstacle = queue == null ? destination.refusal : obstacle(message, view);
            if (queue == null || !obstacle.isEmpty()) {
                transfer.skip(message.queued(), obstacle);
            } else {
                parcels.add(new Parcel(
                        message.queued(), queue, target == null ? Onward.afresh(message) : Onward.continuing(message)));
            }
        }
        send(parcels);
    }

    /** Why this message cannot go although its destination is open, or empty. */
    private String obstacle(WholeMessage message, MessageView view) {
        if (target == null && message.queued().reason() == Reason.UNCONFIRMED) {
            return "Purged after it was transmitted, so it may have arrived. If it has not, move it to its destination.";
        } else if (target == null && Travel.hasUncheckedDestination(view)) {
            return "Names %s as its destination, but came from a user who may not send there. If it belongs there, move it."
                    .formatted(Quoted.of(String.valueOf(view.destination())));
        } else if (namedQueues.size() >= DESTINATIONS_KEPT_MAX) {
            namedQueues.clear();
        }
        return namedQueues.computeIfAbsent(view.requests(), this::refusalOfNamed);
    }

    private String refusalOfNamed(Requests requests) {
        try {
            transfer.checkNamedBy(requests);
            return "";
        } catch (LannerException failure) {
            if (!Batches.isRefusal(failure)) {
                throw failure;
            }
            return Batches.cause(failure);
        }
    }

    /** A refusal does not say which message it is about, so a refused batch is halved until it is one message. */
    private void send(List<Parcel> all) {
        List<Parcel> parcels = new ArrayList<>();
        for (Parcel parcel : all) {
            Destination destination = destination(parcel.target().toString());
            if (parcel.queued().bytes() < destination.refusesBytes) {
                parcels.add(parcel);
            } else {
                transfer.skip(parcel.queued(), destination.refusal);
            }
        }
        LannerException refusal = parcels.isEmpty() ? null : transfer.send(parcels);
        if (refusal == null) {
            return;
        } else if (parcels.size() > 1) {
            send(parcels.subList(0, parcels.size() / 2));
            send(parcels.subList(parcels.size() / 2, parcels.size()));
            return;
        }
        Parcel refused = parcels.get(0);
        String reason = Batches.cause(refusal);
        if (Batches.isLackOfRoom(refusal)) {
            Destination destination = destination(refused.target().toString());
            destination.refuse(refused.queued().bytes(), reason);
            reason = destination.refusal;
        } else {
            destinations.remove(refused.target().toString()); // It may have been deleted, or closed to this user.
        }
        transfer.skip(refused.queued(), reason);
    }

    private Destination destination(String name) {
        if (destinations.size() >= DESTINATIONS_KEPT_MAX) {
            destinations.clear();
        }
        return destinations.computeIfAbsent(name, this::examine);
    }

    private Destination examine(String name) {
        var destination = new Destination();
        try {
            QueueName queue = QueueName.parse(name);
            if (target == null && (queue.isTopic() || queue.elements().size() > 1)) {
                destination.refuse(
                        0,
                        "Sent to %s, whose other members would get it twice. Move it to a queue."
                                .formatted(Quoted.of(name)));
            } else if (target == null && isSame(client, source, queue)) {
                destination.refuse(
                        0,
                        "Sent to '%s', so it is there already. Poison messages are in '%s'."
                                .formatted(source, source.poison()));
            } else {
                transfer.check(queue);
                destination.queue = queue;
            }
        } catch (LannerException failure) {
            if (!Batches.isRefusal(failure)) {
                throw failure;
            }
            destination.refuse(0, Batches.cause(failure));
        }
        return destination;
    }
}
