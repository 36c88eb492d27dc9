package dev.lanner.ra;

import dev.lanner.client.Peering;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.ra.shared.AdapterLogin;
import dev.lanner.ra.shared.Settings;
import jakarta.resource.spi.InvalidPropertyException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the adapter's properties that make its embedded queue manager a peer of others. */
final class PeerProperties {
    /** A URL may have commas of its own, between a cluster's hosts or between pins. */
    private static final String BEFORE_ENTRY = "[,\\s]+(?=\\w[\\w.-]*=)";

    private PeerProperties() {}

    static @Nullable Peering read(
            @Nullable String name, @Nullable String peers, @Nullable String passwords, @Nullable String directory)
            throws InvalidPropertyException {
        if (name == null) {
            if (peers != null || passwords != null || directory != null) {
                throw Settings.invalid("Name", "It is not set, but Peers, PeerPasswords or Directory is.");
            }
            return null;
        }
        Path folder = Settings.path("PeerPasswords", passwords);
        if (folder != null && !Files.isDirectory(folder)) {
            throw Settings.invalid("PeerPasswords", folder.toString(), "a folder with a file for each peer");
        }
        Peering peering = Peering.as(name);
        for (String entry : peers == null ? new String[0] : peers.split(BEFORE_ENTRY, -1)) {
            String[] pair = entry.split("=", 2);
            if (pair.length < 2 || !pair[0].matches("\\w[\\w.-]*")) {
                throw Settings.invalid("Peers", "Each entry must be NAME=URL, or NAME=PEER for one behind another.");
            }
            Login login = login(name, folder == null ? null : folder.resolve(pair[0]));
            Settings.parse(
                    "Peers",
                    () -> pair[1].contains(":")
                            ? peering.peer(pair[0], pair[1], login)
                            : peering.route(pair[0], pair[1]));
        }
        return directory == null ? peering : Settings.parse("Directory", () -> peering.directory(directory));
    }

    private static Login login(String name, @Nullable Path file) throws InvalidPropertyException {
        return file == null || Files.notExists(file)
                ? Login.NONE
                : Settings.parse("PeerPasswords", () -> AdapterLogin.read(QueueName.foldCase(name), file));
    }
}
