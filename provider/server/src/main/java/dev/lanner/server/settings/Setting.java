package dev.lanner.server.settings;

import dev.lanner.cluster.MemberList;
import dev.lanner.cluster.link.Address;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Frame;
import dev.lanner.manager.QueueManager.Capacity;
import dev.lanner.operations.Notation;
import dev.lanner.operations.Section;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/**
 * One setting of the server.
 *
 * @param key its name in the file, from which the option's and the variable's follow
 * @param label what help calls its value, which also says how the file writes it
 * @param fallback the default, as a user would write it, or null if there is no fixed one
 */
public record Setting<T>(
        String key, String label, @Nullable String fallback, Function<String, T> parser, String description) {
    static final String PREFIX = "LANNER_";
    static final int PORT_MAX = 65_535;
    static final int OFF = -1;

    private static final String FLAG = "true|false";
    private static final String FILE = "FILE";
    private static final String FOLDER = "DIR";
    private static final String LIST = "HOST,...";
    private static final String MEMBERS = "NAME=HOST:PORT,...";

    static final Setting<Path> CONFIG =
            file("config", "A TOML file with these settings under [server], declarations and triggers.");
    static final Setting<Path> DATA = new Setting<>("data", FOLDER, "lanner-data", Setting::path, "The data folder.");
    static final Setting<String> NAME = new Setting<>(
            "name",
            "NAME",
            null,
            Setting::word,
            "The name that peers know it by. It is kept. Default: the computer's name.");
    static final Setting<String> LISTEN = new Setting<>(
            "listen",
            "HOST",
            Endpoint.LOOPBACK,
            Setting::address,
            "An address of this machine, or 0.0.0.0 for all. Off loopback it needs a user, and has TLS.");
    static final Setting<Integer> PORT =
            new Setting<>("port", "PORT", "" + Frame.DEFAULT_PORT, Setting::port, "0 takes a free one.");
    static final Setting<Integer> HTTP_PORT = new Setting<>(
            "http-port",
            "PORT",
            null,
            Setting::portOrOff,
            "For the explorer, the API and metrics. 0 takes a free one, and off serves none. Default: the port plus 1.");
    static final Setting<String> HTTP_LISTEN = new Setting<>(
            "http-listen", "HOST", null, Setting::address, "The address for HTTP. Default: that of --listen.");
    static final Setting<List<String>> HTTP_HOSTS = new Setting<>(
            "http-hosts",
            LIST,
            null,
            Notation::hosts,
            "More names by which browsers and scripts reach HTTP, such as a proxy's.");
    static final Setting<Path> HTTP_PAGES = new Setting<>(
            "http-pages", FOLDER, null, Setting::path, "Your own web pages, which anyone may read under /pages/.");
    static final Setting<Boolean> TLS = new Setting<>("tls", FLAG, "false", Notation::flag, "Use TLS on loopback too.");
    static final Setting<Path> CERTIFICATE =
            file("certificate", "PEM with the chain, or PKCS#12. Default: its own, which the URL that it prints pins.");
    static final Setting<Path> KEY = file("key", "The PEM key, unless it is in the certificate's file.");
    static final Setting<Path> KEY_PASSWORD_FILE =
            file("key-password-file", "Holds the password of the PKCS#12 file or the key.");
    static final Setting<Path> CLIENT_CA =
            file("client-ca", "PEM authorities, whose client certificates log in as the user in their CN.");
    static final Setting<Long> MAX_MESSAGE_BYTES =
            size("max-message-bytes", Capacity.DEFAULT.messageBytes(), 1 << 30, "The largest body.");
    static final Setting<Integer> MAX_CONNECTIONS = count("max-connections", Capacity.DEFAULT.connections());
    static final Setting<Integer> MAX_CONSUMERS = count("max-consumers", Capacity.DEFAULT.consumers());
    static final Setting<Long> MAX_UNCOMMITTED_BYTES = size(
            "max-uncommitted-bytes",
            Capacity.DEFAULT.uncommittedBytes(),
            Long.MAX_VALUE,
            "What one connection's open transactions may hold.");

    static final Setting<String> NODE =
            new Setting<>("node", "NAME", null, Setting::word, "This server's name among the members of --cluster.");
    static final Setting<String> CLUSTER = new Setting<>(
            "cluster",
            MEMBERS,
            null,
            text -> MemberList.parse(text).toString(),
            "Every member of a cluster, with the port on which it takes calls from the others. That is "
                    + Address.DEFAULT_PORT + " if it is left out.");
    static final Setting<Path> CLUSTER_KEY = file(
            "cluster-key",
            "The key that all members share. It is made if it is missing. Default: .lanner/cluster.pem in the home folder.");

    public static final List<Setting<?>> ALL = List.of(
            CONFIG,
            DATA,
            NAME,
            LISTEN,
            PORT,
            HTTP_PORT,
            HTTP_LISTEN,
            HTTP_HOSTS,
            HTTP_PAGES,
            TLS,
            CERTIFICATE,
            KEY,
            KEY_PASSWORD_FILE,
            CLIENT_CA,
            MAX_MESSAGE_BYTES,
            MAX_CONNECTIONS,
            MAX_CONSUMERS,
            MAX_UNCOMMITTED_BYTES,
            NODE,
            CLUSTER,
            CLUSTER_KEY);

    public String option() {
        return "--" + key;
    }

    public String variable() {
        return PREFIX + key.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** It has no default, so that a variable or the file can stand in for it. */
    public OptionSpec optionSpec() {
        return OptionSpec.builder(option())
                .type(String.class)
                .paramLabel(label)
                .arity(label.equals(FLAG) ? "0..1" : "1")
                .fallbackValue("true")
                .description(description + (fallback == null ? "" : " Default: " + fallback + "."))
                .build();
    }

    @Nullable
    T readFrom(Section table) {
        if (!table.has(key)) {
            return null;
        } else if (label.equals(FILE) || label.equals(FOLDER)) {
            String path = String.valueOf(table.path(key));
            return table.checking(key, () -> parser.apply(path));
        } else if (label.equals(LIST) || label.equals(MEMBERS)) {
            String list = String.join(",", table.texts(key));
            return table.checking(key, () -> parser.apply(list));
        }
        return table.parsed(key, parser);
    }

    private static Setting<Path> file(String key, String description) {
        return new Setting<>(key, FILE, null, Setting::path, description);
    }

    private static Setting<Integer> count(String key, int fallback) {
        return new Setting<>(
                key, "N", "" + fallback, text -> (int) Notation.number(text, 1, Integer.MAX_VALUE), "In all.");
    }

    /** The name says that a bare number is bytes. */
    private static Setting<Long> size(String key, long fallback, long most, String description) {
        return new Setting<>(
                key,
                "SIZE",
                Notation.sizeText(fallback),
                text -> Notation.number(text.matches("-?\\d+") ? text : "" + Notation.sizeLimit(text), 1, most),
                description);
    }

    private static int port(String text) {
        return (int) Notation.number(text, 0, PORT_MAX);
    }

    private static int portOrOff(String text) {
        try {
            return text.equalsIgnoreCase("off") ? OFF : port(text);
        } catch (LannerException notAPort) {
            throw invalid("%s is not a port from 0 to %d, or off.".formatted(Quoted.of(text), PORT_MAX));
        }
    }

    private static String word(String text) {
        if (text.isBlank()) {
            throw invalid("It is empty.");
        }
        return text;
    }

    private static String address(String text) {
        if (text.isBlank()) {
            throw invalid("It is empty. For all interfaces, use 0.0.0.0.");
        }
        return Notation.host(text);
    }

    private static Path path(String text) {
        try {
            return Path.of(word(text));
        } catch (InvalidPathException e) {
            throw invalid("%s is not a path: %s.".formatted(Quoted.of(text), e.getReason()));
        }
    }

    static LannerException invalid(String message) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
