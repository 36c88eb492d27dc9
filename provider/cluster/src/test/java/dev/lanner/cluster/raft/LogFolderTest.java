package dev.lanner.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.ratis.server.storage.FileChunkReader;
import org.apache.ratis.server.storage.FileInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFolderTest {
    @Test
    void ratisCanOfferASnapshotAfterAVoteForAShorterName(@TempDir Path home) throws IOException {
        var folder = new LogFolder(home, new UUID(1, 2));
        Path votes = folder.emptyFile().getPath();
        Files.createDirectories(votes.getParent());
        Files.writeString(votes, "votedFor=north~1");
        FileInfo snapshot = folder.emptyFile();
        Files.writeString(votes, "votedFor=east~1");

        try (var reader = FileChunkReader.newInstance(snapshot, home.relativize(votes))) {
            assertThat(reader.readFileChunk(1024).getDone()).isTrue();
        }
    }
}
