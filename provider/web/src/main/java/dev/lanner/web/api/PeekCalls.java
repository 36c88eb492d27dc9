package dev.lanner.web.api;

import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.operations.Json;
import dev.lanner.operations.Selectors;
import dev.lanner.web.access.Connection.Purpose;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Query;
import dev.lanner.web.call.Routes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows messages, also those that wait or are held, and disturbs no consumer. */
final class PeekCalls {
    private static final int PAGE_BYTES = 1024 * 1024;

    private PeekCalls() {}

    static void addTo(Routes routes) {
        routes.add("GET /api/queues/{queue}/messages", PeekCalls::page);
        routes.add("GET /api/queues/{queue}/messages/{lookupId}", PeekCalls::one);
        routes.add("GET /api/queues/{queue}/messages/{lookupId}/body", PeekCalls::body);
    }

    private static void page(Call call) {
        call.reserve((long) PAGE_BYTES * 2); // What is shown, and what has been read beyond it.
        Map<String, Object> page = call.connection().inSession(Purpose.PLAIN, session -> page(call, session));
        call.answerCompressed(Call.JSON, out -> Json.write(page, out));
    }

    /** A body that is shown is shorter than a part, but a long head may still have pushed it into the next. */
    private static Map<String, Object> page(Call call, ClientSession session) {
        Query query = call.query();
        QueueName queue = call.queue();
        String selector = Messages.selector(query);
        String cursor = query.text("cursor");
        int limit = query.number("limit");
        int bodyBytesMax = query.number("maxBodyBytes");
        long after = cursor == null ? 0 : Messages.lookupId("The cursor", cursor);
        List<Object> messages = new ArrayList<>();
        Map<String, Object> page = new LinkedHashMap<>(Map.of("messages", messages));
        Deque<QueuedMessage> ahead = new ArrayDeque<>();
        int bytes = 0;
        while (!ahead.isEmpty() || ahead.addAll(session.inventoryPage(queue, selector, after, true))) {
            QueuedMessage message = ahead.remove();
            boolean whole = message.parts() == 1 && Messages.bodyBytes(message) <= bodyBytesMax;
            Map<String, @Nullable Object> json = messages.size() == limit || bytes >= PAGE_BYTES
                    ? null
                    : Messages.json(call, message, whole ? message.head() : null, messages.isEmpty());
            if (json == null) {
                page.put("next", Long.toString(after));
                break;
            }
            messages.add(json);
            bytes += message.bytes() - (whole ? 0 : Messages.bodyBytes(message));
            after = message.ref().lookupId();
        }
        return page;
    }

    private static void one(Call call) {
        QueuedMessage head = head(call);
        TraceHeaders.answerWith(head, call);
        boolean omitted = Messages.bodyBytes(head) > call.query().number("maxBodyBytes");
        call.answer(Messages.json(call, head, omitted ? null : whole(call, head)));
    }

    private static void body(Call call) {
        QueuedMessage head = head(call);
        TraceHeaders.answerWith(head, call);
        MessageView view = MessageView.of(head.head());
        int bytesMax = call.query().number("maxBodyBytes");
        boolean hasValues = view.bodyType() == BodyType.MAP || view.bodyType() == BodyType.STREAM;
        byte[] bytes =
                !hasValues && bytesMax <= head.head().length - view.bodyOffset() ? head.head() : whole(call, head);
        Object values = hasValues ? Messages.json(call, head, bytes).get("body") : null;
        var download = new Download(call, head.ref().lookupId(), bytesMax);
        if (values != null) {
            download.ofUnknownLength(out -> Json.write(values, out));
        } else { // Also for values that are malformed.
            download.of(
                    Messages.bodyBytes(head),
                    out -> out.write(bytes, view.bodyOffset(), bytes.length - view.bodyOffset()));
        }
    }

    private static QueuedMessage head(Call call) {
        long id = Messages.lookupId("The path's end", call.path("lookupId"));
        List<QueuedMessage> page = call.connection()
                .inSession(
                        Purpose.PLAIN,
                        session -> session.inventoryPage(call.queue(), Selectors.byLookupId(id), id - 1, true));
        if (page.isEmpty()) {
            throw notFound(call, id);
        }
        call.reserve(page.get(0).head().length);
        return page.get(0);
    }

    private static byte[] whole(Call call, QueuedMessage head) {
        if (head.parts() == 1) {
            return head.head();
        }
        call.reserve((long) head.bytes() * Messages.COPIES_FETCHED);
        long id = head.ref().lookupId();
        WholeMessage whole = call.connection()
                .inSession(
                        Purpose.PLAIN,
                        session -> session.inventory(call.queue(), Selectors.byLookupId(id), id - 1, true)
                                .next());
        if (whole == null) {
            throw notFound(call, id);
        }
        return whole.bytes();
    }

    private static LannerException notFound(Call call, long lookupId) {
        return new LannerException(
                ErrorCode.MESSAGE_NOT_FOUND,
                "'%s' has no message with the lookup id %d. It may have been received, or moved and given another."
                        .formatted(call.queue(), lookupId));
    }
}
