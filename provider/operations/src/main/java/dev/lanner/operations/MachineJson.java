package dev.lanner.operations;

import static dev.lanner.operations.Json.limit;

import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.MachineStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue manager as scripts see it. The figures are left out for a user who may not see them. */
public final class MachineJson {
    private MachineJson() {}

    public static Map<String, @Nullable Object> of(MachineStatus machine) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", machine.name());
        fields.put("id", machine.id().toString());
        fields.put("online", machine.online());
        if (machine.hasFigures()) {
            fields.put("bytes", machine.bytes());
            fields.put("quotaBytes", limit(machine.quotaBytes()));
            Load load = machine.load();
            fields.put("uptimeMillis", load.uptimeMillis());
            fields.put("connections", load.connections());
            fields.put("consumers", load.consumers());
            fields.put("queues", load.queues());
            fields.put("messages", load.messages());
            fields.put("arrivals", load.arrivals());
            fields.put("departures", load.departures());
            fields.put("diskFull", load.diskFull());
            fields.put("diskLow", load.diskLow());
        }
        if (!machine.cluster().members().isEmpty()) {
            fields.put(
                    "cluster",
                    machine.cluster().members().stream().map(MachineJson::of).toList());
        }
        return fields;
    }

    public static Map<String, Object> of(ClusterStatus.Member member) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", member.name());
        fields.put("address", member.address());
        fields.put("state", Notation.word(member.state()));
        fields.put("lag", member.lag());
        fields.put("fault", member.fault());
        return fields;
    }
}
