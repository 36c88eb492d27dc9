package dev.lanner.narayana;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.exceptions.ObjectStoreException;
import com.arjuna.ats.arjuna.state.OutputObjectState;
import com.arjuna.ats.internal.arjuna.objectstore.ShadowNoFileLockStore;
import dev.lanner.core.file.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;

/**
 * Narayana's file store, with writes that a crash cannot tear. It is public only so that Narayana can create it.
 *
 * <p>When a resource cannot be reached for its commit, Narayana writes the decision again. Its own store empties the
 * file first, so a crash at that moment loses the decision, and recovery rolls back the rest of a transaction that has
 * partly committed. It also does not flush the folder of a new decision.
 */
public final class DecisionStore extends ShadowNoFileLockStore {
    private final Path drafts;

    public DecisionStore(ObjectStoreEnvironmentBean settings) throws ObjectStoreException, IOException {
        super(createFolders(settings));
        drafts = Path.of(settings.getObjectStoreDir(), LogFolder.DRAFTS);
    }

    /** Before Narayana does, which would not flush them. */
    private static ObjectStoreEnvironmentBean createFolders(ObjectStoreEnvironmentBean settings) throws IOException {
        DurableFiles.createFolder(
                Path.of(settings.getObjectStoreDir(), DecisionStore.class.getSimpleName(), settings.getLocalOSRoot()));
        return settings;
    }

    @Override
    protected boolean write_state(Uid id, String type, OutputObjectState state, int kind) throws ObjectStoreException {
        String file = genPathName(id, type, kind);
        Path draft = drafts.resolve(UUID.randomUUID().toString());
        try {
            try {
                DurableFiles.replace(Path.of(file), draft, Arrays.copyOf(state.buffer(), state.length()));
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new ObjectStoreException("Cannot write the transaction log " + file + ": " + e, e);
        }
        addToCache(file);
        return true;
    }
}
