package dev.lanner.cluster;

import dev.lanner.cluster.raft.Voter;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.network.SecretFile;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What makes a data folder a member's.
 *
 * @param machineName the founder's, by which peers know the whole cluster unless it is given a name
 * @param given the list that this member was last started with
 * @param known the members as it last saw them
 */
record MemberFile(UUID cluster, String id, Standing standing, String machineName, MemberList given, MemberList known) {
    private static final String NAME = "member";
    private static final String FORMAT = "1";

    /** How far this member has come. The names are on disk. */
    enum Standing {
        FOUNDING,
        JOINING,
        /** Only such a member can have been removed. Any other may yet be added. */
        VOTING
    }

    static @Nullable MemberFile read(Path home) throws IOException {
        Path file = home.resolve(NAME);
        if (Files.notExists(file)) {
            return null;
        }
        var fields = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            fields.load(in);
        }
        if (!FORMAT.equals(fields.getProperty("format"))
                || !fields.keySet().containsAll(List.of("cluster", "id", "standing", "machine", "given", "known"))) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_VERSION,
                    "%s is damaged, or a newer Lanner wrote it. Nothing was changed.".formatted(file));
        }
        return new MemberFile(
                UUID.fromString(fields.getProperty("cluster")),
                fields.getProperty("id"),
                Standing.valueOf(fields.getProperty("standing")),
                fields.getProperty("machine"),
                MemberList.parse(fields.getProperty("given")),
                MemberList.parse(fields.getProperty("known")));
    }

    void write(Path home) throws IOException {
        var fields = new Properties();
        fields.putAll(Map.of(
                "format",
                FORMAT,
                "cluster",
                cluster.toString(),
                "id",
                id,
                "standing",
                standing.name(),
                "machine",
                machineName,
                "given",
                given.toString(),
                "known",
                known.toString()));
        var bytes = new ByteArrayOutputStream();
        fields.store(bytes, "Lanner keeps this file. Do not edit or copy it.");
        FileDisk.ownerOnly(home);
        SecretFile.write(home, NAME, bytes.toByteArray());
    }

    String name() {
        return Voter.nameIn(id);
    }

    /** The start of a request that only a member of the same cluster may answer. */
    Encoder request() {
        return new Encoder(128).uuid(cluster);
    }

    MemberFile startedWith(MemberList list) {
        return new MemberFile(cluster, id, standing, machineName, list, known);
    }

    MemberFile votingAmong(MemberList voters) {
        return new MemberFile(cluster, id, Standing.VOTING, machineName, given, voters);
    }
}
