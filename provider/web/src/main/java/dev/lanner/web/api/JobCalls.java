package dev.lanner.web.api;

import dev.lanner.client.Client;
import dev.lanner.core.name.QueueName;
import dev.lanner.operations.Bulk;
import dev.lanner.operations.Choice;
import dev.lanner.operations.Section;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Routes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves, retries and deletes messages in the background. */
record JobCalls(Jobs jobs, Waits waits) {
    private static final int LOOKUP_IDS_MAX = 10_000;

    void addTo(Routes routes) {
        routes.add("POST /api/jobs", this::start);
        routes.add("GET /api/jobs", this::list);
        routes.add("GET /api/jobs/{job}", call -> show(call, find(call)));
        routes.add("POST /api/jobs/{job}/cancel", call -> {
            Job job = find(call);
            job.cancel();
            show(call, job);
        });
    }

    private void start(Call call) {
        Section fields = call.fields("action", "queue", "to", "lookupIds", "selector", "all");
        Bulk bulk = bulk(fields);
        Choice choice = choice(fields);
        Map<String, @Nullable Object> description = new LinkedHashMap<>();
        Stream.of("action", "queue", "to").forEach(name -> description.put(name, fields.text(name)));
        var job = new Job(call.connection().user(), description);
        Client client = call.client();
        jobs.start(job, call.connection(), watcher -> bulk.run(client, choice, watcher));
        show(call, job);
    }

    private void list(Call call) {
        call.answer(Map.of(
                "jobs",
                jobs.of(call.connection().user()).stream().map(Job::json).toList()));
    }

    private void show(Call call, Job job) {
        waits.awaitIfRoom(call, slice -> job.awaitEnd(slice) ? job : null);
        call.answer(job.json());
    }

    private Job find(Call call) {
        return jobs.find(call.connection().user(), call.path("job"));
    }

    private static Bulk bulk(Section fields) {
        String action = fields.requiredText("action");
        QueueName queue = QueueName.parse(fields.requiredText("queue"));
        if (!action.equals("move") && fields.has("to")) {
            throw fields.error("to", "Only a move takes it.");
        }
        return switch (action) {
            case "move" -> Bulk.move(queue, QueueName.parse(fields.requiredText("to")));
            case "retry" -> Bulk.retry(queue);
            case "delete" -> Bulk.delete(queue);
            default -> throw fields.error("action", "It must be move, retry or delete.");
        };
    }

    /** All has to be said outright, so that a forgotten or empty selector deletes nothing. */
    private static Choice choice(Section fields) {
        boolean all = Boolean.TRUE.equals(fields.flag("all"));
        if (Stream.of("lookupIds", "selector").filter(fields::has).count() != (all ? 0 : 1)) {
            throw fields.error("Give exactly one of 'lookupIds', 'selector' and \"all\":true. Nothing was done.");
        } else if (all) {
            return Choice.ALL;
        } else if (fields.has("selector")) {
            return Choice.matching(fields.requiredText("selector"));
        }
        List<String> ids = fields.texts("lookupIds");
        if (ids.size() > LOOKUP_IDS_MAX) {
            throw fields.error("lookupIds", "It may have up to %d. Use a selector.".formatted(LOOKUP_IDS_MAX));
        }
        return Choice.of(ids.stream()
                .map(id -> Messages.lookupId("Each of 'lookupIds'", id))
                .toList());
    }
}
