package dev.lanner.server.cli;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.PeerAdmin;
import dev.lanner.client.Secrets;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.EmbeddedManagers.Share;
import dev.lanner.core.wire.Login;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.SharedManagers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ways to the queue manager that a command works on. */
public final class ManagerAccess {
    private final @Nullable String givenUrl;
    private final Terminal terminal;

    ManagerAccess(@Nullable String givenUrl, Terminal terminal) {
        this.givenUrl = givenUrl;
        this.terminal = terminal;
    }

    public LannerUrl url() {
        return LannerUrl.parse(
                givenUrl != null ? givenUrl : terminal.environment().getOrDefault("LANNER_URL", LannerUrl.DEFAULT));
    }

    /** For a command that was given a folder. */
    public void refuseUrl() {
        if (givenUrl != null) {
            throw Failures.invalid("Give either --data or --url, not both");
        }
    }

    /** Connects for the length of one command, and returns its exit code. */
    public int withClient(Function<Client, Integer> command) {
        LannerUrl parsed = url();
        Login login = Secrets.login(terminal.environment(), "LANNER");
        if (parsed.kind() == LannerUrl.Kind.EMBEDDED && Files.notExists(Path.of(parsed.place()))) {
            terminal.note("There is no folder %s, so this starts an empty store there.".formatted(parsed.place()));
        }
        return withClient(parsed, login, command);
    }

    /** Works on a stopped server's folder if one is given, and otherwise connects. */
    public int withClient(DataOption data, Function<Client, Integer> command) {
        Path folder = data.folder;
        return folder == null ? withClient(command) : asOwnerOf(folder, command);
    }

    /** Connects to the queue manager that has the queue, with the same login. The command gets the queue's name there. */
    public int whereQueueIs(QueueName queue, BiFunction<Client, QueueName, Integer> command) {
        return withClient(client -> {
            PeerAdmin.Location location = client.peers().locate(queue);
            if (!location.isRemote()) {
                return command.apply(client, queue);
            }
            try (Client there = client.connectTo(location)) {
                return command.apply(there, location.queue());
            }
        });
    }

    /** Opens the store of a server that is stopped, as the folder's owner, who needs no login. */
    @SuppressWarnings("try") // The share is held so that the URL finds the folder open already.
    private int asOwnerOf(Path folder, Function<Client, Integer> command) {
        refuseUrl();
        if (folder.toAbsolutePath().toString().contains("?")) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "This needs a path to the data folder without '?' in it. Nothing was done.");
        }
        LannerUrl embedded = LannerUrl.parse("lanner:embedded:" + folder.toAbsolutePath());
        if (!QueueManager.hasStore(Path.of(embedded.place()))) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no store in %s that this account can read, so nothing was done. Give the folder of 'lanner server --data', which makes a store when it first starts."
                            .formatted(embedded.place()));
        }
        try (Share unused = SharedManagers.inStoppedFolder(Path.of(embedded.place()))) {
            return withClient(embedded, Login.NONE, command);
        } catch (LannerException failure) {
            throw failure.code() == ErrorCode.STORE_LOCKED
                    ? Failures.advised(failure, "While it runs, leave out --data and log in.")
                    : failure;
        }
    }

    private static int withClient(LannerUrl url, Login login, Function<Client, Integer> command) {
        try (var connector = new Connector(url);
                Client client = connector.connect(login)) {
            return command.apply(client);
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.LOGIN_REFUSED) {
                throw failure;
            }
            throw Failures.advised(
                    failure,
                    login.password().isEmpty()
                            ? "Set LANNER_USER, and LANNER_PASSWORD or LANNER_PASSWORD_FILE."
                            : "Check LANNER_USER and LANNER_PASSWORD. To replace a lost password, see 'lanner user password --help'.");
        }
    }
}
