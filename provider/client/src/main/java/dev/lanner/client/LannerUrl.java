package dev.lanner.client;

import dev.lanner.client.link.Server;
import dev.lanner.client.link.TlsOptions;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Durations;
import dev.lanner.core.name.NearNames;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Frame;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a queue manager is, and how to use it.
 *
 * @param place the hosts with their ports, the folder, or the name in memory
 * @param allowedClasses patterns for the classes that an object message may hold
 * @param timeout how long a call may wait for the queue manager
 * @param tls null unless the URL starts with {@code lanners://}
 */
public record LannerUrl(
        Kind kind,
        String place,
        boolean createQueues,
        String allowedClasses,
        @Nullable String clientId,
        Duration timeout,
        @Nullable TlsOptions tls) {
    public static final String DEFAULT = "lanner://localhost:" + Frame.DEFAULT_PORT;

    private static final String TLS_PREFIX = "lanners://";
    private static final List<String> TLS_OPTIONS =
            List.of("pin", "trust", "trustPasswordFile", "certificate", "key", "keyPasswordFile");
    private static final List<String> OPTIONS = Stream.concat(
                    Stream.of("allowedClasses", "clientId", "createQueues", "timeout"), TLS_OPTIONS.stream())
            .toList();
    private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+])(?::(\\d{1,9}))?/?");
    private static final int SERVERS_MAX = 16;
    private static final int PORT_MAX = 65_535;
    private static final Duration TIMEOUT_MAX = Duration.ofDays(1);

    /** How the queue manager is reached. */
    public enum Kind {
        TCP("lanner://"),
        EMBEDDED("lanner:embedded:"),
        MEMORY("lanner:memory:");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    /** Throws {@link ErrorCode#INVALID_URL}. Nothing is percent-decoded, so a folder's name stays as it is written. */
    public static LannerUrl parse(String url) {
        int question = url.indexOf('?');
        String address = question < 0 ? url : url.substring(0, question);
        boolean tls = address.startsWith(TLS_PREFIX);
        Kind kind = tls
                ? Kind.TCP
                : Arrays.stream(Kind.values())
                        .filter(each -> address.startsWith(each.prefix) && address.length() > each.prefix.length())
                        .findFirst()
                        .orElseThrow(
                                () -> invalid(
                                        address,
                                        "it must be lanner://HOST[:PORT], lanners://HOST[:PORT], lanner:embedded:DIR or lanner:memory:NAME"));
        Map<String, String> options = options(address, question < 0 ? "" : url.substring(question + 1));
        String place = address.substring((tls ? TLS_PREFIX : kind.prefix).length());
        if (kind == Kind.TCP) {
            place = serversIn(address, place).stream().map(Server::toString).collect(Collectors.joining(","));
        } else if (kind == Kind.EMBEDDED) {
            Path unused = path(address, place, "that is not a folder's name");
        }
        return new LannerUrl(
                kind,
                place,
                flag(address, options.getOrDefault("createQueues", "false")),
                options.getOrDefault("allowedClasses", ""),
                options.get("clientId"),
                timeout(address, options.getOrDefault("timeout", "30s")),
                tls(address, tls, options));
    }

    /** With the default options. Unlike the text of a URL, this takes a folder with {@code ?} in its name. */
    public static LannerUrl embedded(Path folder) {
        Duration timeout = parse(DEFAULT).timeout();
        return new LannerUrl(Kind.EMBEDDED, folder.toAbsolutePath().toString(), false, "", null, timeout, null);
    }

    /** One for a single server, and several for the members of a cluster. Only for TCP. */
    public List<Server> servers() {
        return serversIn(address(), place);
    }

    private static List<Server> serversIn(String address, String hosts) {
        Set<Server> servers = new LinkedHashSet<>();
        for (String host : hosts.split(",", -1)) {
            Matcher parts = HOST_AND_PORT.matcher(host.strip());
            if (!parts.matches()) {
                throw invalid(
                        address,
                        "it takes a host and an optional port, as in " + DEFAULT + ", or several with commas between");
            }
            int port = parts.group(2) == null ? Frame.DEFAULT_PORT : Integer.parseInt(parts.group(2));
            if (port < 1 || port > PORT_MAX) {
                throw invalid(address, "the port must be from 1 to " + PORT_MAX);
            }
            servers.add(new Server(parts.group(1), port));
        }
        if (servers.size() > SERVERS_MAX) {
            throw invalid(address, "it has more than " + SERVERS_MAX + " hosts");
        }
        return List.copyOf(servers);
    }

    /** The URL without its options. */
    public String address() {
        return (tls == null ? kind.prefix : TLS_PREFIX) + place;
    }

    /**
     * The URL for reading from a peer of this URL's queue manager. The address and whom to trust are the peer's. The
     * rest stays the reader's own, so it never presents the queue manager's certificate.
     */
    LannerUrl towards(String peerUrl) {
        LannerUrl peer = PeerDialing.parse(peerUrl);
        if (kind == Kind.TCP && peer.isLoopback() && !isLoopback()) {
            throw new LannerException(
                    ErrorCode.MACHINE_NOT_FOUND,
                    "The queue is at %s as seen from %s, which may mean something else here. Connect to its queue manager."
                            .formatted(peer.address(), address()));
        }
        TlsOptions theirs = peer.tls;
        return new LannerUrl(
                Kind.TCP,
                peer.place,
                false,
                allowedClasses,
                null,
                timeout,
                theirs == null
                        ? null
                        : new TlsOptions(
                                theirs.pins(),
                                theirs.trust(),
                                theirs.trustPasswordFile(),
                                tls == null ? null : tls.certificate()));
    }

    private boolean isLoopback() {
        return servers().stream().anyMatch(server -> server.host().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]"));
    }

    /** A sentence on how to create a missing queue, for this kind of queue manager. */
    String howToCreate(QueueName queue) {
        if (kind != Kind.TCP) {
            return "Add the option createQueues=true to the URL to create queues on first use.";
        }
        String url = tls == null ? address() : "URL"; // Its address would not do without the options.
        return "Run 'lanner %s create %s%s', or add the option createQueues=true to the URL."
                .formatted(
                        queue.isTopic() ? "topic" : "queue",
                        asArgument(queue.topicName()),
                        url.equals(DEFAULT) ? "" : " --url " + url);
    }

    /** A name may come from a message's sender, so one that a shell would act on is not offered for pasting. */
    private static String asArgument(String name) {
        if (name.matches("\\w[\\w.-]*")) {
            return name;
        }
        return name.matches("(?!-)[^$`!%]+") ? '"' + name + '"' : "NAME";
    }

    private static Map<String, String> options(String address, String query) {
        Map<String, String> options = new HashMap<>();
        for (String option : query.split("&", -1)) {
            if (option.isEmpty()) {
                continue;
            }
            String[] nameAndValue = option.split("=", 2);
            String name = nameAndValue[0];
            if (!OPTIONS.contains(name)) {
                List<String> near = NearNames.of(name, OPTIONS);
                String hint = near.isEmpty()
                        ? "The options are " + String.join(", ", OPTIONS)
                        : "The nearest is " + near.get(0);
                throw invalid(address, "there is no option " + Quoted.of(name) + ". " + hint);
            }
            if (nameAndValue.length < 2 || nameAndValue[1].isEmpty()) {
                throw invalid(address, "the option " + name + " needs a value after '='");
            }
            if (options.put(name, nameAndValue[1]) != null) {
                throw invalid(address, "the option " + name + " is given twice");
            }
        }
        return options;
    }

    private static @Nullable TlsOptions tls(String address, boolean tls, Map<String, String> options) {
        if (!tls) {
            for (String name : TLS_OPTIONS) {
                requireFor(address, options, name, false, TLS_PREFIX);
            }
            return null;
        }
        Path trust = file(address, options, "trust");
        Path certificate = file(address, options, "certificate");
        requireFor(address, options, "trustPasswordFile", trust != null, "the option trust");
        requireFor(address, options, "key", certificate != null, "the option certificate");
        requireFor(address, options, "keyPasswordFile", certificate != null, "the option certificate");
        String pin = options.get("pin");
        List<String> pins =
                pin == null ? List.of() : List.of(pin.toLowerCase(Locale.ROOT).split(",", -1));
        if (!pins.stream().allMatch(each -> each.matches("[0-9a-f]{64}"))) {
            throw invalid(address, "a pin is the SHA-256 of a public key, as 64 hex digits");
        }
        return new TlsOptions(
                pins,
                trust,
                file(address, options, "trustPasswordFile"),
                certificate == null
                        ? null
                        : new KeyFiles(
                                certificate, file(address, options, "key"), file(address, options, "keyPasswordFile")));
    }

    private static void requireFor(String address, Map<String, String> options, String name, boolean met, String need) {
        if (options.containsKey(name) && !met) {
            throw invalid(address, "the option " + name + " needs " + need);
        }
    }

    private static @Nullable Path file(String address, Map<String, String> options, String name) {
        String value = options.get(name);
        return value == null ? null : path(address, value, "the option " + name + " is not a file's name");
    }

    private static Path path(String address, String text, String complaint) {
        try {
            return Path.of(text);
        } catch (InvalidPathException failure) {
            throw invalid(address, complaint + " (" + failure.getReason() + ")");
        }
    }

    private static boolean flag(String address, String value) {
        if (!value.equals("true") && !value.equals("false")) {
            throw invalid(address, "createQueues must be true or false, but was " + Quoted.of(value));
        }
        return value.equals("true");
    }

    private static Duration timeout(String address, String value) {
        Duration timeout = Durations.parse(value);
        if (timeout == null || timeout.isZero() || timeout.compareTo(TIMEOUT_MAX) > 0) {
            throw invalid(
                    address, "timeout must be like 500ms, 30s or 2m, and at most a day, but was " + Quoted.of(value));
        }
        return timeout;
    }

    /** Leaves out the options and any login, which may hold a secret. */
    private static LannerException invalid(String address, String cause) {
        return new LannerException(
                ErrorCode.INVALID_URL,
                "Invalid URL " + Quoted.of(address.replaceFirst("//.*@", "//...@")) + ": " + cause + ".");
    }
}
