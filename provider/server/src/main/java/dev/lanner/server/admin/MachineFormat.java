package dev.lanner.server.admin;

import dev.lanner.core.name.Durations;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.operations.Notation;
import dev.lanner.server.cli.Table;
import java.util.LinkedHashMap;
import java.util.Map;

/** Shows a queue manager to people. */
final class MachineFormat {
    private MachineFormat() {}

    static String details(MachineStatus machine) {
        Load load = machine.load();
        Map<String, Object> lines = new LinkedHashMap<>();
        lines.put("Machine", machine.name());
        lines.put("Id", machine.id());
        lines.put(
                "State",
                (machine.online() ? "online" : "offline")
                        + (machine.hasFigures() ? ", up for " + Durations.roughly(load.uptimeMillis()) : ""));
        if (machine.hasFigures()) {
            lines.put("Clients", "connections " + load.connections() + "; consumers " + load.consumers());
            lines.put("Messages", load.messages() + "; " + QueueFormat.traffic(load.arrivals(), load.departures()));
            lines.put("Bytes", machine.bytes());
            lines.put("Quota", Notation.sizeText(machine.quotaBytes()));
        }
        return Table.details(lines);
    }
}
