package dev.lanner.manager.offline;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.engine.queue.StoredMessage;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a backup: a data folder whose messages are flagged as redelivered, whose prepared branches wait for an
 * operator, and which takes a new identity when it is first opened.
 */
public final class Backup {
    private final NewStore store;
    private boolean hasUsers;
    private @Nullable UUID identity;

    /**
     * A backup that is whole and on disk.
     *
     * @param copied the certificate and the audit logs that went with it
     */
    public record Result(Path folder, long bytes, List<String> copied) {}

    /** Gets every piece from a running queue manager, in order. */
    public interface Puller {
        void pull(Consumer<JournalPiece> receiver);
    }

    private Backup(NewStore store) {
        this.store = store;
    }

    /** Only the journal crosses the link: the server's private key stays on its machine. */
    public static Result pull(Puller puller, Path to, Steps steps) {
        try (var store = NewStore.in(to)) {
            var backup = new Backup(store);
            puller.pull(piece -> {
                backup.add(piece);
                steps.show("Backing up", piece.doneBytes(), piece.totalBytes());
            });
            return backup.finish(List.of());
        } catch (IOException e) {
            throw notWritten(to, e);
        } catch (UncheckedIOException e) {
            throw notWritten(to, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Refuses a damaged store, whose backup would pass for a sound one. */
    public static Result ofStoppedFolder(Path data, Path to, Steps steps) {
        return Source.read(data, source -> {
            refuseDamage(source, List.of());
            try (var store = NewStore.beside(source, to)) {
                var backup = new Backup(store);
                source.survey.scan(
                        new Survey.Listener() {
                            @Override
                            public void change(Change change, Survey.Place place) throws IOException {
                                backup.add(change);
                            }

                            @Override
                            public void gap(Gap gap) {
                                refuseDamage(source, List.of(gap));
                            }
                        },
                        (done, total) -> steps.show("Backing up", done, total));
                refuseDamage(source, List.of());
                backup.identity = source.survey.identity();
                return backup.finish(store.copyCompanions(source));
            }
        });
    }

    private static void refuseDamage(Source source, List<Gap> gaps) {
        for (Finding finding : source.findings(gaps)) {
            if (finding.kind().isDamage()) {
                throw source.damaged(finding);
            }
        }
    }

    private void add(JournalPiece piece) {
        if (piece.format() != Catalog.FORMAT) {
            throw new LannerException(
                    ErrorCode.UNSUPPORTED_VERSION,
                    "The queue manager's store has format %d, but this Lanner writes format %d. Take the backup with the server's version."
                            .formatted(piece.format(), Catalog.FORMAT));
        }
        try {
            for (var in = new Decoder(piece.changes()); in.remaining() > 0; ) {
                add(Change.read(in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        identity = piece.last() ? piece.store() : null;
    }

    private void add(Change change) throws IOException {
        if (change instanceof Change.AddEntry added) {
            Entry entry = added.entry();
            store.writer().add(new Change.AddEntry(new StoredMessage(entry).restored(entry.id(), entry.bodies())));
        } else if (change instanceof Change.AddItem item) {
            hasUsers |= Items.showsUsers(item.bytes());
            byte[] restored = Items.restored(item.bytes());
            if (restored != null) {
                store.writer().add(new Change.AddItem(item.id(), restored));
            }
        } else {
            store.writer().add(change);
        }
    }

    private Result finish(List<String> copied) throws IOException {
        if (identity == null) {
            throw Decoder.malformed("the backup lacks its last piece");
        }
        store.finish(identity, hasUsers);
        return new Result(store.folder, store.writer().bytes(), copied);
    }

    private static LannerException notWritten(Path to, IOException cause) {
        return new LannerException(
                ErrorCode.STORE_FAILED,
                "The backup could not be written to %s (%s). Check the permissions and the free space."
                        .formatted(to.toAbsolutePath(), cause),
                cause);
    }
}
