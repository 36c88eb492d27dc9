package dev.lanner.narayana;

import static org.assertj.core.api.Assertions.assertThat;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.state.OutputObjectState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionStoreTest {
    private static final String TYPE = "/Decisions";

    /** Made from its text, because a new one would start Narayana with its default settings. */
    private final Uid id = new Uid("0:ffff7f000001:1:2:3");

    @TempDir
    Path folder;

    @Test
    void writingADecisionAgainNeverTouchesTheFileThatACrashWouldLeave() throws Exception {
        try (LogFolder log = LogFolder.open("test", folder)) {
            var settings = new ObjectStoreEnvironmentBean();
            settings.setObjectStoreDir(folder.toString());
            var store = new DecisionStore(settings);
            store.write_committed(id, TYPE, decision("commit both"));
            Path first;
            try (Stream<Path> files = Files.walk(folder)) {
                Path file = files.filter(each -> each.endsWith(id.fileStringForm()))
                        .findAny()
                        .orElseThrow();
                first = Files.createLink(folder.resolve("first"), file);
            }
            byte[] before = Files.readAllBytes(first);

            store.write_committed(id, TYPE, decision("commit the queue"));

            assertThat(first).hasBinaryContent(before);
            assertThat(store.read_committed(id, TYPE).unpackString()).isEqualTo("commit the queue");
            assertThat(folder.resolve(LogFolder.DRAFTS)).isEmptyDirectory();
        }
    }

    @Test
    void draftsThatACrashLeftAreDeletedAtTheNextStart() throws Exception {
        Path drafts = Files.createDirectory(folder.resolve(LogFolder.DRAFTS));
        Files.writeString(drafts.resolve("half"), "of a decision");
        try (LogFolder log = LogFolder.open("test", folder)) {
            assertThat(drafts).isEmptyDirectory();
        }
    }

    private OutputObjectState decision(String text) throws Exception {
        var state = new OutputObjectState(id, TYPE);
        state.packString(text);
        return state;
    }
}
