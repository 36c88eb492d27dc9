package dev.lanner.web.api;

import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.web.access.Connection;
import dev.lanner.web.access.Connection.Purpose;
import dev.lanner.web.api.Leases.Lease;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Query;
import dev.lanner.web.call.Routes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Leases messages, and gives them back. {@link SendCalls} confirms them. */
record ReceiveCalls(Leases leases, Waits waits) {
    private static final int ANSWER_BYTES = 4 * 1024 * 1024;

    void addTo(Routes routes) {
        routes.add("POST /api/queues/{queue}/receive", call -> new Poll(call, leases, waits).run());
        routes.add("POST /api/leases/{lease}/give-back", this::giveBack);
        routes.add("POST /api/leases/{lease}/extend", this::extend);
    }

    private void giveBack(Call call) {
        boolean poison = call.query().flag("poison");
        List<String> ids = List.of(call.path("lease"));
        Connection holder = leases.holderOf(ids, call.connection());
        try {
            holder.inSession(Purpose.BATCH, batch -> {
                Lease lease = leases.take(ids, call.connection(), batch).get(0);
                if (poison) {
                    batch.poison(lease.message());
                }
                batch.rollback();
                return lease;
            });
        } finally {
            holder.release();
        }
    }

    private void extend(Call call) {
        int millis = call.query().number("leaseMillis");
        leases.extend(call.path("lease"), call.connection(), millis);
        call.answer(Map.of("lease", call.path("lease"), "leaseMillis", millis));
    }

    /** One receive. Unless its whole answer reaches the socket, its messages go back as if they had never left. */
    private static final class Poll {
        private final Call call;
        private final Leases leases;
        private final Waits waits;
        private final int leaseMillis;
        private final int bodyBytesMax;
        private final List<Lease> taken = new ArrayList<>();
        private final List<Map<String, @Nullable Object>> messages = new ArrayList<>();
        private long bytes;
        private boolean grouped;

        Poll(Call call, Leases leases, Waits waits) {
            this.call = call;
            this.leases = leases;
            this.waits = waits;
            leaseMillis = call.query().number("leaseMillis");
            bodyBytesMax = call.query().number("maxBodyBytes");
        }

        void run() {
            boolean started = false;
            boolean answered = false;
            try {
                QueuedMessage first = gather();
                if (first != null && call.isAbandoned()) {
                    call.answer(Map.of("messages", List.of())); // It may only have closed its half of the socket.
                    return;
                } else if (first != null && taken.size() == 1) {
                    TraceHeaders.answerWith(first, call);
                }
                leases.start(taken, leaseMillis);
                started = true;
                call.answer(Map.of("messages", messages));
                answered = true;
            } finally {
                if (!answered) {
                    leases.withdraw(taken, started);
                }
            }
        }

        /** A session's later consumers inherit its message groups, so one that has met a group serves no other caller. */
        private @Nullable QueuedMessage gather() {
            ClientSession session = call.connection().borrow(Purpose.RECEIVE);
            try {
                return gather(session);
            } finally {
                call.connection().giveBack(Purpose.RECEIVE, session, !grouped);
            }
        }

        private @Nullable QueuedMessage gather(ClientSession session) {
            Query query = call.query();
            int count = Math.min(query.number("count"), leases.room());
            try (ClientConsumer consumer = session.subscribe(call.queue(), Messages.selector(query))) {
                consumer.leaveLaterParts();
                Received first = waits.await(call, consumer::receive);
                Received next = first;
                while (next != null && add(next, session, consumer) && taken.size() < count && bytes < ANSWER_BYTES) {
                    next = consumer.receive(Duration.ZERO);
                }
                return first == null ? null : first.message().queued();
            }
        }

        /** False if there is no memory for it just now, so that it has gone back. */
        private boolean add(Received received, ClientSession session, ClientConsumer consumer) {
            QueuedMessage message = received.message().queued();
            received.finish();
            var lease = new Lease(call.connection(), message.ref());
            Map<String, @Nullable Object> json;
            try {
                grouped |= MessageView.of(message.head()).groupTag() != 0;
                json = read(message, consumer);
            } finally {
                call.connection().keeper().adopt(session, List.of(message.ref()), false);
                taken.add(lease);
            }
            if (json == null) {
                taken.remove(lease);
                leases.withdraw(List.of(lease), false);
                return false;
            }
            json.put("lease", lease.id());
            json.put("leaseMillis", leaseMillis);
            messages.add(json);
            return true;
        }

        /** Only the first message waits for memory. */
        private @Nullable Map<String, @Nullable Object> read(QueuedMessage message, ClientConsumer consumer) {
            boolean whole = Messages.bodyBytes(message) <= bodyBytesMax;
            long size = (long) message.bytes() - (whole ? 0 : Messages.bodyBytes(message));
            if (!call.reserve(size * Messages.COPIES_FETCHED, messages.isEmpty())) {
                return null;
            }
            bytes += size;
            return Messages.json(
                    call, message, whole ? consumer.withLaterParts(message).bytes() : null, messages.isEmpty());
        }
    }
}
