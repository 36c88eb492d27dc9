package dev.lanner.web.api;

import dev.lanner.core.wire.QueueProperties;
import dev.lanner.operations.MachineJson;
import dev.lanner.operations.Section;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Routes;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The queue manager as a whole. */
record MachineCalls(Supplier<List<Map<String, Object>>> triggers) {
    void addTo(Routes routes) {
        routes.add("GET /api/machine", MachineCalls::show);
        routes.add("PATCH /api/machine", MachineCalls::change);
        routes.add("GET /api/triggers", call -> {
            call.requireAdministrator("see the triggers");
            call.answer(Map.of("triggers", triggers.get()));
        });
    }

    private static void show(Call call) {
        call.answer(MachineJson.of(call.admin().machine()));
    }

    /** The name goes first, because it is the likeliest to be refused. */
    private static void change(Call call) {
        Section fields = call.fields("quotaBytes", "name", "online");
        String name = fields.text("name");
        Boolean online = fields.flag("online");
        Long quota = fields.isNull("quotaBytes")
                ? Long.valueOf(QueueProperties.UNLIMITED)
                : fields.number("quotaBytes", 0, Long.MAX_VALUE);
        if (name != null) {
            call.client().peers().setName(name);
        }
        if (online != null) {
            call.client().peers().setOnline(online);
        }
        if (quota != null) {
            call.admin().setMachineQuota(quota);
        }
        show(call);
    }
}
