package dev.lanner.web.api;

import static java.util.Objects.requireNonNull;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.operations.QueueChanges;
import dev.lanner.operations.QueueJson;
import dev.lanner.operations.Section;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Listing;
import dev.lanner.web.call.Query;
import dev.lanner.web.call.Routes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Queues and their settings. */
final class QueueCalls {
    private static final Listing<QueueStatus> QUEUES = new Listing<>("queues", QueueCalls::words, QueueCalls::json);

    private QueueCalls() {}

    static void addTo(Routes routes) {
        routes.add("GET /api/queues", call -> QUEUES.answer(call, () -> list(call)));
        routes.add("POST /api/queues", call -> show(call, create(call, QueueName::parse)));
        routes.add("GET /api/queues/{queue}", call -> show(call, call.queue()));
        routes.add("PATCH /api/queues/{queue}", call -> show(call, change(call, call.queue())));
        routes.add(
                "DELETE /api/queues/{queue}", call -> removed(call, call.admin().delete(call.queue())));
        routes.add(
                "POST /api/queues/{queue}/purge",
                call -> removed(call, call.admin().purge(call.queue())));
        routes.add("POST /api/queues/{queue}/pause", call -> call.admin().pause(call.queue()));
        routes.add("POST /api/queues/{queue}/resume", call -> call.admin().resume(call.queue()));
        routes.add("PUT /api/queues/{queue}/owner", QueueCalls::setOwner);
        routes.add("GET /api/queues/{queue}/consumers", QueueCalls::consumers);
    }

    static QueueName create(Call call, Function<String, QueueName> naming) {
        Map<String, @Nullable Object> json = call.json();
        QueueName name = naming.apply(Section.of(json).requiredText("name"));
        json.remove("name");
        QueueChanges.fromJson(json).create(call.admin(), name);
        return name;
    }

    static QueueName change(Call call, QueueName name) {
        QueueChanges.fromJson(call.json()).update(call.admin(), name);
        return name;
    }

    static void removed(Call call, long messages) {
        call.answer(Map.of("removed", messages));
    }

    static String words(QueueStatus queue) {
        return queue.name() + "\n" + queue.properties().label();
    }

    private static void show(Call call, QueueName name) {
        call.answer(json(call.admin().describe(name)));
    }

    private static void setOwner(Call call) {
        call.client().security().setOwner(call.queue(), call.fields("owner").requiredText("owner"));
    }

    private static void consumers(Call call) {
        call.answer(Map.of(
                "consumers",
                call.admin().consumers(call.queue()).stream().map(QueueJson::of).toList()));
    }

    private static List<QueueStatus> list(Call call) {
        Query query = call.query();
        String type = query.text("type");
        boolean onlyHeldUp = query.flag("heldUp");
        ToLongFunction<QueueStatus> size = switch (requireNonNull(query.text("sort"))) {
            case "messages" -> QueueStatus::messages;
            case "bytes" -> QueueStatus::bytes;
            case "poisoned" -> QueueStatus::poisoned;
            case "oldest" -> queue -> queue.traffic().oldestAgeMillis();
            default -> queue -> 0; // They come in order of name.
        };
        return call.admin().list().stream()
                .filter(queue -> type == null || type.equals(typeOf(queue)))
                .filter(queue -> !onlyHeldUp || !queue.holdUp().isEmpty())
                .sorted(Comparator.comparingLong(size).reversed())
                .toList();
    }

    private static Map<String, @Nullable Object> json(QueueStatus queue) {
        Map<String, @Nullable Object> json = QueueJson.of(queue);
        json.put("type", typeOf(queue));
        return json;
    }

    private static String typeOf(QueueStatus queue) {
        QueueName name = QueueName.parse(queue.name());
        if (name.isOutgoing()) {
            return "outgoing";
        } else if (name.isTopic()) {
            return "topic";
        } else if (name.isSubscription()) {
            return "subscription";
        } else if (name.isTemporary()) {
            return "temporary";
        }
        return name.isSystem() ? "system" : name.isPublic() ? "public" : "private";
    }
}
