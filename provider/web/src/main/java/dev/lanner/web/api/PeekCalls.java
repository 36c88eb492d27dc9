package dev.lanner.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.operations.Json;
import dev.lanner.operations.MessageJson;
import dev.lanner.operations.Selectors;
import dev.lanner.web.access.Connection.Purpose;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Query;
import dev.lanner.web.call.Routes;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows messages, also those that wait or are held, and disturbs no consumer. */
final class PeekCalls {
    private static final int PAGE_BYTES = 1024 * 1024;

    /** In parts, and joined. */
    private static final int COPIES_RAW = 2;

    private PeekCalls() {}

    static void addTo(Routes routes) {
        routes.add("GET /api/queues/{queue}/messages", PeekCalls::page);
        routes.add("GET /api/queues/{queue}/messages/{lookupId}", PeekCalls::one);
        routes.add("GET /api/queues/{queue}/messages/{lookupId}/body", PeekCalls::body);
    }

    private static void page(Call call) {
        call.reserve((long) PAGE_BYTES * Messages.COPIES_AS_JSON);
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
            if (messages.size() == limit || bytes >= PAGE_BYTES) {
                page.put("next", Long.toString(after));
                break;
            }
            QueuedMessage message = ahead.remove();
            boolean whole = message.parts() == 1 && Messages.bodyBytes(message) <= bodyBytesMax;
            messages.add(
                    whole
                            ? Messages.json(new WholeMessage(message, message.head()))
                            : Messages.jsonWithoutBody(message));
            bytes += message.bytes() - (whole ? 0 : Messages.bodyBytes(message));
            after = message.ref().lookupId();
        }
        return page;
    }

    private static void one(Call call) {
        QueuedMessage head = head(call);
        TraceHeaders.answerWith(head, call);
        call.answer(
                Messages.bodyBytes(head) > call.query().number("maxBodyBytes")
                        ? Messages.jsonWithoutBody(head)
                        : Messages.json(whole(call, head, Messages.COPIES_AS_JSON)));
    }

    /** Always as a download of no type, so that a browser runs nothing that a sender wrote. */
    private static void body(Call call) {
        int bytesMax = call.query().number("maxBodyBytes");
        QueuedMessage head = head(call);
        MessageView view = MessageView.of(head.head());
        int allBytes = Messages.bodyBytes(head);
        ByteBuffer body;
        if (view.bodyType() == BodyType.MAP || view.bodyType() == BodyType.STREAM) {
            body = valuesOf(whole(call, head, Messages.COPIES_AS_JSON));
            allBytes = body.remaining();
        } else {
            boolean inHead = bytesMax <= head.head().length - view.bodyOffset();
            byte[] bytes = inHead ? head.head() : whole(call, head, COPIES_RAW).bytes();
            body = ByteBuffer.wrap(bytes).position(view.bodyOffset());
        }
        int length = Math.min(bytesMax, body.remaining());
        TraceHeaders.answerWith(head, call);
        call.setHeader(
                "Content-Disposition",
                "attachment; filename=\"%d.bin\"".formatted(head.ref().lookupId()));
        call.setHeader("Content-Security-Policy", "default-src 'none'; sandbox");
        call.setHeader("Content-Length", Integer.toString(length));
        call.setHeader("Lanner-Body-Bytes", Integer.toString(allBytes));
        call.answer("application/octet-stream", out -> out.write(body.array(), body.position(), length));
    }

    /** As JSON, unless there is none or it is malformed. */
    private static ByteBuffer valuesOf(WholeMessage message) {
        Object values = MessageJson.of(message).get("body");
        return values == null
                ? ByteBuffer.wrap(message.bytes())
                        .position(MessageView.of(message.bytes()).bodyOffset())
                : ByteBuffer.wrap(Json.write(values).getBytes(UTF_8));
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
        return page.get(0);
    }

    private static WholeMessage whole(Call call, QueuedMessage head, int copies) {
        call.reserve((long) head.bytes() * copies);
        if (head.parts() == 1) {
            return new WholeMessage(head, head.head());
        }
        long id = head.ref().lookupId();
        WholeMessage whole = call.connection()
                .inSession(
                        Purpose.PLAIN,
                        session -> session.inventory(call.queue(), Selectors.byLookupId(id), id - 1, true)
                                .next());
        if (whole == null) {
            throw notFound(call, id);
        }
        return whole;
    }

    private static LannerException notFound(Call call, long lookupId) {
        return new LannerException(
                ErrorCode.MESSAGE_NOT_FOUND,
                "'%s' has no message with the lookup id %d. It may have been received, or moved and given another."
                        .formatted(call.queue(), lookupId));
    }
}
