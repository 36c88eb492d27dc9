package dev.lanner.web.api;

import dev.lanner.core.name.QueueName;
import dev.lanner.operations.TopicJson;
import dev.lanner.operations.TopicStatus;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Listing;
import dev.lanner.web.call.Routes;

/** Topics and their members. */
final class TopicCalls {
    private static final Listing<TopicStatus> TOPICS =
            new Listing<>("topics", topic -> QueueCalls.words(topic.topic()), TopicJson::of);

    private static final Listing<TopicStatus.Subscription> SUBSCRIPTIONS =
            new Listing<>("subscriptions", each -> each.queue().name() + "\n" + each.topic(), TopicJson::of);

    private TopicCalls() {}

    static void addTo(Routes routes) {
        routes.add("GET /api/topics", call -> TOPICS.answer(call, () -> TopicStatus.all(call.admin())));
        routes.add("POST /api/topics", call -> show(call, QueueCalls.create(call, QueueName::topic)));
        routes.add("GET /api/topics/{topic}", call -> show(call, topic(call)));
        routes.add("PATCH /api/topics/{topic}", call -> show(call, QueueCalls.change(call, topic(call))));
        routes.add(
                "DELETE /api/topics/{topic}",
                call -> QueueCalls.removed(call, call.admin().delete(topic(call))));
        routes.add("PUT /api/topics/{topic}/queues/{queue}", call -> setMember(call, true));
        routes.add("DELETE /api/topics/{topic}/queues/{queue}", call -> setMember(call, false));
        routes.add("GET /api/subscriptions", TopicCalls::subscriptions);
    }

    private static void subscriptions(Call call) {
        SUBSCRIPTIONS.answer(call, () -> TopicStatus.subscriptionsOf(TopicStatus.all(call.admin())));
    }

    private static void setMember(Call call, boolean member) {
        call.admin().setMember(topic(call), call.queue(), member);
    }

    private static void show(Call call, QueueName topic) {
        call.answer(TopicJson.of(TopicStatus.of(call.admin(), topic)));
    }

    private static QueueName topic(Call call) {
        return QueueName.topic(call.path("topic"));
    }
}
