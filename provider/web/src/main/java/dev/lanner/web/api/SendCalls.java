package dev.lanner.web.api;

import dev.lanner.client.ClientSession;
import dev.lanner.client.Sender;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Memo;
import dev.lanner.operations.Draft;
import dev.lanner.operations.Section;
import dev.lanner.web.access.Connection;
import dev.lanner.web.access.Connection.Purpose;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Refusal;
import dev.lanner.web.call.Routes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The calls that send messages or confirm leases. Each is one record in the journal, and so one flush. */
final class SendCalls {
    private static final int BATCH_MAX = 1000;

    /** Room for a message's other fields, besides its body in Base64. */
    private static final int FIELDS_BYTES = 1024 * 1024;

    private final Leases leases;
    private final Idempotency idempotency = new Idempotency();

    /** It keeps nothing of the request, whose body would be one more copy of a long message. */
    private record Send(QueueName queue, MessageId id, EncodedMessage encoded) {
        static Send of(Call call, QueueName queue, Draft draft) {
            MessageId id = call.client().nextMessageId();
            return new Send(queue, id, draft.encode(queue, id));
        }

        /** Even an express send is awaited, so that its refusal goes to this call and not to the session's next. */
        MessageId in(ClientSession session) {
            Sender sender = session.sender();
            sender.sendAsync(queue, encoded, sender.transactionMark()).await();
            return id;
        }
    }

    SendCalls(Leases leases) {
        this.leases = leases;
    }

    void addTo(Routes routes) {
        routes.add(
                "POST /api/queues/{queue}/messages",
                call -> sendOne(call, Send.of(call, call.queue(), draft(json(call), call)), ""));
        routes.add("POST /api/queues/{queue}/messages/raw", call -> {
            RawDraft raw = RawDraft.of(call);
            sendOne(call, Send.of(call, call.queue(), raw.read(call)), raw);
        });
        routes.add(
                "POST /api/leases/{lease}/confirm",
                call -> commitOnce(call, List.of(call.path("lease")), List.of(), ""));
        routes.add("POST /api/commit", this::commit);
    }

    private void sendOne(Call call, Send send, Object details) {
        MessageId id = call.header(Call.IDEMPOTENCY_KEY) == null
                ? call.connection().inSession(Purpose.PLAIN, send::in)
                : commitOnce(call, List.of(), List.of(send), details).get(0);
        call.answer(sent(id));
    }

    private void commit(Call call) {
        Map<String, @Nullable Object> json = json(call);
        List<String> confirms = Section.of(json).only("confirm", "send").texts("confirm");
        if (!(json.getOrDefault("send", List.of()) instanceof List<?> entries)) {
            throw Refusal.invalid("'send' must be a list, so nothing was done.");
        } else if (Math.max(confirms.size(), entries.size()) > BATCH_MAX) {
            throw Refusal.invalid("A commit confirms up to %d leases and sends as many messages, so nothing was done."
                    .formatted(BATCH_MAX));
        } else if (Set.copyOf(confirms).size() < confirms.size()) {
            throw Refusal.invalid("'confirm' has a lease twice, so nothing was done.");
        }
        List<Send> sends = new ArrayList<>();
        for (Object entry : entries) {
            try {
                sends.add(readSend(entry, call));
            } catch (LannerException bad) {
                throw new LannerException(
                        bad.code(), "send[%d]: %s Nothing was done.".formatted(sends.size(), bad.getMessage()), bad);
            }
        }
        List<MessageId> ids = commitOnce(call, confirms, sends, "");
        call.answer(new TreeMap<>(Map.of(
                "confirmed", confirms.size(),
                "sent", ids.stream().map(SendCalls::sent).toList())));
    }

    private List<MessageId> commitOnce(Call call, List<String> confirms, List<Send> sends, Object details) {
        return idempotency.once(call, details, memo -> commit(call.connection(), confirms, sends, memo));
    }

    /** The sends go first, so that most refusals leave the leases as they were. */
    private List<MessageId> commit(
            Connection caller,
            List<String> confirms,
            List<Send> sends,
            Function<List<MessageId>, @Nullable Memo> memo) {
        Connection holder = leases.holderOf(confirms, caller);
        try {
            return holder.inSession(Purpose.BATCH, batch -> {
                List<MessageId> ids = sends.stream().map(each -> each.in(batch)).toList();
                leases.take(confirms, caller, batch);
                batch.commit(memo.apply(ids));
                return ids;
            });
        } finally {
            holder.release();
        }
    }

    private static Send readSend(@Nullable Object entry, Call call) {
        Map<String, @Nullable Object> fields = object("It", entry);
        String queue = Section.of(fields).only("queue", "message").requiredText("queue");
        return Send.of(call, QueueName.parse(queue), draft(object("'message'", fields.get("message")), call));
    }

    private static Draft draft(Map<String, @Nullable Object> fields, Call call) {
        if (fields.containsKey("bodyOmitted")) {
            throw Refusal.invalid(
                    "The message has 'bodyOmitted', so it would be sent without its body. Fetch that first.");
        }
        Messages.ADDED_FIELDS.forEach(fields::remove);
        TraceHeaders.addTo(fields, call);
        return Draft.of(fields);
    }

    private static Map<String, @Nullable Object> json(Call call) {
        long base64Bytes = call.client().messageBytesMax() * 4L / 3;
        return call.body().json((int) Math.min(Integer.MAX_VALUE - FIELDS_BYTES, base64Bytes + FIELDS_BYTES));
    }

    private static Map<String, @Nullable Object> object(String what, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            throw Refusal.invalid(what + " must be an object.");
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        map.forEach((name, each) -> fields.put(name.toString(), each));
        return fields;
    }

    private static Map<String, String> sent(MessageId id) {
        return Map.of("id", id.toString());
    }
}
