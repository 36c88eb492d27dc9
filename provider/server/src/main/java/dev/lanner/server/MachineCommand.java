package dev.lanner.server;

import dev.lanner.core.wire.MachineStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "machine", description = "Shows the queue manager's name, id and size, and sets its quota.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class MachineCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Option(
            names = "--quota",
            paramLabel = "SIZE",
            converter = OptionTypes.SizeLimit.class,
            description = "Refuse sends while all queues together hold this much, such as 10GB, or none.")
    private @Nullable Long quotaBytes;

    @Override
    public Integer call() {
        return main.withClient(client -> {
            if (quotaBytes == null) {
                return show(client.admin().machine());
            }
            client.admin().setMachineQuota(quotaBytes);
            Terminal.printing(() -> show(client.admin().machine()), "The quota was set all the same.");
            return Main.DONE;
        });
    }

    private int show(MachineStatus machine) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", machine.name());
        fields.put("id", machine.id().toString());
        String text = "Machine  %s\nId       %s".formatted(machine.name(), machine.id());
        if (machine.hasFigures()) {
            fields.put("bytes", machine.bytes());
            fields.put("quotaBytes", QueueFormat.limit(machine.quotaBytes()));
            text += "\nBytes    %d\nQuota    %s"
                    .formatted(machine.bytes(), OptionTypes.sizeLimit(machine.quotaBytes()));
        } else {
            main.terminal.note("Its size and quota are shown only to users with a right on 'system$'.");
        }
        return main.report(text, fields);
    }
}
