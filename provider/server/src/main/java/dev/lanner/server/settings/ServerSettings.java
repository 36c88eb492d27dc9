package dev.lanner.server.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lanner.cluster.MemberList;
import dev.lanner.cluster.MemberOptions;
import dev.lanner.cluster.link.Address;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.manager.QueueManager.Capacity;
import dev.lanner.operations.Section;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's settings: each from its option, or else its variable, or else the file, or else its default. */
public final class ServerSettings {
    private static final String TABLE = "server";
    private static final Section EMPTY = Section.of(Map.of());

    private final Map<String, String> options;
    private final Variables variables;
    private final Section file;
    private final Section table;

    /**
     * Reads and checks them all, even those that another source overrides.
     *
     * @param options the values of those that were given, by name, such as {@code --port}
     */
    public ServerSettings(Map<String, String> options, Map<String, String> environment) {
        this.options = Map.copyOf(options);
        variables = new Variables(environment);
        Path config = given(Setting.CONFIG, EMPTY);
        file = config == null ? EMPTY : Section.read(config);
        table = serverTable(file);
        Setting.ALL.forEach(setting -> given(setting, table));
        checkTogether();
    }

    /** The root of the configuration file, which is empty if there is none. */
    public Section file() {
        return file;
    }

    /** What the operator should hear of, though it does not stop the start. */
    public List<String> notes() {
        return variables.notes();
    }

    public Path data() {
        return get(Setting.DATA);
    }

    public @Nullable String name() {
        return given(Setting.NAME, table);
    }

    /** Null for a single server. */
    public @Nullable MemberOptions member() {
        String node = given(Setting.NODE, table);
        String members = given(Setting.CLUSTER, table);
        if (node == null || members == null) {
            return null;
        }
        Path key = given(Setting.CLUSTER_KEY, table);
        return new MemberOptions(
                node,
                MemberList.parse(members),
                key != null ? key : Path.of(System.getProperty("user.home"), ".lanner", "cluster.pem"));
    }

    public Capacity capacity() {
        return new Capacity(
                get(Setting.MAX_MESSAGE_BYTES).intValue(),
                get(Setting.MAX_CONNECTIONS),
                get(Setting.MAX_CONSUMERS),
                get(Setting.MAX_UNCOMMITTED_BYTES));
    }

    public Endpoint endpoint() {
        return endpoint(get(Setting.LISTEN), get(Setting.PORT));
    }

    /** Where to try HTTP, in order. Only a port that nobody chose gives way to a free one. Empty if HTTP is off. */
    public List<Endpoint> httpEndpoints() {
        String host = requireNonNullElse(given(Setting.HTTP_LISTEN, table), get(Setting.LISTEN));
        Integer chosen = given(Setting.HTTP_PORT, table);
        int port = get(Setting.PORT);
        if (chosen != null) {
            return chosen == Setting.OFF ? List.of() : List.of(endpoint(host, chosen));
        }
        return port == 0 || port == Setting.PORT_MAX
                ? List.of(endpoint(host, 0))
                : List.of(endpoint(host, port + 1), endpoint(host, 0));
    }

    public List<String> httpHosts() {
        return requireNonNullElse(given(Setting.HTTP_HOSTS, table), List.of());
    }

    public @Nullable Path httpPages() {
        return given(Setting.HTTP_PAGES, table);
    }

    private Endpoint endpoint(String host, int port) {
        Path certificate = given(Setting.CERTIFICATE, table);
        KeyFiles files = certificate == null
                ? null
                : new KeyFiles(certificate, given(Setting.KEY, table), given(Setting.KEY_PASSWORD_FILE, table));
        return new Endpoint(host, port, get(Setting.TLS), files, given(Setting.CLIENT_CA, table));
    }

    private static Section serverTable(Section root) {
        List<String> keys = Setting.ALL.stream()
                .filter(setting -> !setting.equals(Setting.CONFIG))
                .map(Setting::key)
                .toList();
        for (String key : root.keys()) {
            if (keys.contains(key)) {
                throw root.error(key, "The server's settings go under a line [server].");
            }
        }
        return requireNonNullElse(root.section(TABLE), EMPTY).only(keys);
    }

    private void checkTogether() {
        for (Setting<Path> part : List.of(Setting.KEY, Setting.KEY_PASSWORD_FILE)) {
            if (given(part, table) != null && given(Setting.CERTIFICATE, table) == null) {
                throw error(part, "--key and --key-password-file need --certificate.");
            }
        }
        for (Setting<?> part : List.of(Setting.NODE, Setting.CLUSTER, Setting.CLUSTER_KEY)) {
            if (given(part, table) != null && member() == null) {
                throw error(part, "A member of a cluster needs both --node and --cluster.");
            }
        }
        MemberOptions member = member();
        if (member != null && member.name().equalsIgnoreCase(name())) {
            // Each member would give the cluster its own name as it came to lead, and so cut off the peers.
            throw error(
                    Setting.NAME,
                    "--name is the whole cluster's, so it must be the same on every member, and not a member's name.");
        }
        if (member != null && member.address().port() == get(Setting.PORT)) {
            throw error(
                    Setting.CLUSTER,
                    "Clients have port %d, so the members need another, such as %d."
                            .formatted(get(Setting.PORT), Address.DEFAULT_PORT));
        }
        Integer httpPort = given(Setting.HTTP_PORT, table);
        if (httpPort != null && httpPort != 0 && httpPort.equals(get(Setting.PORT))) {
            throw error(Setting.HTTP_PORT, "Clients have port %d, so HTTP needs another.".formatted(httpPort));
        }
    }

    /** For a setting that has a default. */
    private <T> T get(Setting<T> setting) {
        T value = given(setting, table);
        return value != null ? value : setting.parser().apply(requireNonNull(setting.fallback()));
    }

    private <T> @Nullable T given(Setting<T> setting, Section from) {
        T inFile = setting.readFrom(from);
        T inVariable = parsed(setting, setting.variable(), variables.of(setting));
        T inOption = parsed(setting, setting.option(), options.get(setting.option()));
        return inOption != null ? inOption : inVariable != null ? inVariable : inFile;
    }

    private static <T> @Nullable T parsed(Setting<T> setting, String source, @Nullable String text) {
        try {
            return text == null ? null : setting.parser().apply(text);
        } catch (LannerException failure) {
            throw Setting.invalid(source + ": " + failure.getMessage());
        }
    }

    /** Names the source that the setting's value came from. */
    private LannerException error(Setting<?> setting, String problem) {
        if (options.containsKey(setting.option())) {
            return Setting.invalid(setting.option() + ": " + problem);
        }
        return variables.of(setting) != null
                ? Setting.invalid(setting.variable() + ": " + problem)
                : table.error(setting.key(), problem);
    }
}
