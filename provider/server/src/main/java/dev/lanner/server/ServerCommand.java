package dev.lanner.server;

import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.settings.ServerSettings;
import dev.lanner.server.settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "server",
        description = "Runs a queue manager until it is stopped.",
        footer = {
            "%nAn option such as --http-port can also be given as LANNER_HTTP_PORT, or as http-port under [server] in the file. The first of those counts.",
            "%nWhile there are no users, LANNER_ADMIN_USER and LANNER_ADMIN_PASSWORD add the first. With _FILE added, either names a file."
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ServerCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Spec
    private CommandSpec spec;

    @Mixin
    Options options;

    /** Has an option for each setting. */
    static final class Options {
        @Spec
        void addTo(CommandSpec mixin) {
            Setting.ALL.forEach(setting -> mixin.addOption(setting.optionSpec()));
        }
    }

    @Override
    public Integer call() {
        if (Stream.of(spec, spec.root())
                .anyMatch(command -> command.commandLine().getParseResult().hasMatchedOption("--url"))) {
            throw new ParameterException(spec.commandLine(), "A server takes --listen, --port and --data, not --url");
        }
        Map<String, String> environment = root.terminal.environment();
        ServerSettings settings = checking(() -> new ServerSettings(given(), environment));
        // Notes wait, because scripts take the first line for the one that says "ready".
        List<String> notes = new ArrayList<>(settings.notes());
        try (Server server = checking(() -> new Server(settings, environment))) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "lanner-shutdown"));
            try {
                announce(server.start(notes::add), settings);
            } finally {
                notes.forEach(root.terminal::note);
            }
            throw server.awaitRefusal();
        }
    }

    private Map<String, String> given() {
        Map<String, String> given = new HashMap<>();
        for (Setting<?> setting : Setting.ALL) {
            String value = spec.commandLine().getParseResult().matchedOptionValue(setting.option(), null);
            if (value != null) {
                given.put(setting.option(), value);
            }
        }
        return given;
    }

    private void announce(Server.Addresses addresses, ServerSettings settings) {
        String folder = settings.data().toAbsolutePath().toString();
        String text = "Lanner is ready at " + addresses.url() + ", with its data in " + folder;
        Map<String, String> fields = new TreeMap<>(Map.of("status", "ready", "url", addresses.url(), "data", folder));
        if (addresses.http() != null && addresses.explorer() != null) {
            text += "\nThe explorer is at " + addresses.explorer();
            fields.put("httpUrl", addresses.http());
            fields.put("explorer", addresses.explorer());
        }
        root.report(text, fields);
    }

    private static <T> T checking(Supplier<T> check) {
        return Failures.advising(check, "The server was not started.");
    }
}
