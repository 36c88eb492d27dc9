package dev.lanner.server.admin;

import dev.lanner.client.Secrets;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.operations.PeerJson;
import dev.lanner.operations.Peers;
import dev.lanner.server.cli.DataOption;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "peer",
        description = "Adds, lists and removes the queue managers that this one exchanges messages with.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class PeerCommand {
    @ParentCommand
    private RootCommand root;

    @Mixin
    private DataOption data;

    /** How a peer is reached, and as whom. */
    static final class Way {
        @Option(names = "--via", paramLabel = "PEER", description = "It has no URL here: this peer passes messages on.")
        private String via = "";

        @Option(
                names = "--alias",
                paramLabel = "HOST",
                description = "Another host name that means it. May be repeated.")
        private List<String> aliases = new ArrayList<>();

        @Option(names = "--directory", description = "It holds the directory of public queues.")
        private boolean directory;

        @Option(
                names = "--user",
                paramLabel = "USER",
                description = "The login there. Default: this queue manager's name.")
        private String user = "";

        @Option(
                names = "--password-stdin",
                description = "Read the login's password from standard input. On a terminal, it is asked for instead.")
        private boolean fromInput;

        @Option(names = "--password-file", paramLabel = "FILE", description = "Read it from this file, once.")
        private @Nullable Path passwordFile;

        private String password(Terminal terminal) {
            if (passwordFile == null) {
                return !fromInput
                        ? ""
                        : terminal.interactive()
                                ? Secrets.oneLine(
                                        terminal.askHidden().apply("Password at the peer: "), "what was typed")
                                : Secrets.line(terminal.in(), "standard input");
            } else if (fromInput) {
                throw invalid("Give either --password-stdin or --password-file, not both");
            }
            try (InputStream in = Files.newInputStream(passwordFile)) {
                return Secrets.line(in, "the file of --password-file");
            } catch (IOException e) {
                // The cause would repeat the name, which may be the password by mistake.
                throw invalid("Cannot open the file of --password-file");
            }
        }
    }

    @Command(
            description =
                    "Adds a peer, or replaces all its settings. Without a URL or --via, the peer has to open the link.")
    int add(
            @Parameters(index = "0", paramLabel = "NAME", description = "The name that it has itself.") String given,
            @Parameters(index = "1", arity = "0..1", paramLabel = "URL", defaultValue = "") String url,
            @Mixin Way way) {
        String name = QueueName.foldCase(given);
        String password = way.password(root.terminal);
        return root.manager().withClient(data, client -> {
            Peers.set(client, new PeerSettings(name, url, way.via, way.aliases, way.directory), way.user, password);
            return root.reportChange(
                    "Added peer '%1$s'. 'lanner peer show %1$s' shows its link.".formatted(name), Map.of("name", name));
        });
    }

    @Command(description = "Lists the peers, with the state of each link.")
    int list() {
        return root.manager().withClient(data, client -> {
            List<PeerStatus> peers = client.peers().list();
            return root.report(
                    peers.isEmpty() ? "There are no peers." : PeerFormat.peerTable(peers),
                    peers.stream().map(PeerJson::of).toList());
        });
    }

    @Command(description = "Shows a peer's settings and its link.")
    int show(@Parameters(paramLabel = "NAME") String given) {
        String name = QueueName.foldCase(given);
        return root.manager().withClient(data, client -> {
            PeerStatus peer = client.peers().list().stream()
                    .filter(each -> each.settings().name().equals(name)
                            || each.settings().aliases().contains(name))
                    .findFirst()
                    .orElseThrow(() -> new LannerException(
                            ErrorCode.MACHINE_NOT_FOUND,
                            "There is no peer %s. See 'lanner peer list'.".formatted(Quoted.of(given))));
            return root.report(PeerFormat.details(peer), PeerJson.of(peer));
        });
    }

    @Command(description = "Removes a peer, unless messages wait for it.")
    int remove(@Parameters(paramLabel = "NAME") String given) {
        String name = QueueName.foldCase(given);
        return root.manager().withClient(data, client -> {
            client.peers().remove(name);
            return root.reportChange("Removed peer '%s'.".formatted(name), Map.of("name", name));
        });
    }

    private static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ". Nothing was changed.");
    }
}
