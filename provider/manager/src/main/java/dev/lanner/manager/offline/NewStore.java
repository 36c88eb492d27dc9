package dev.lanner.manager.offline;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.file.DurableFiles;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.OwnerOnly;
import dev.lanner.manager.store.stopped.StoreWriter;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The folder that a backup or a salvage fills. Unless it is finished, closing it takes away what was written. */
final class NewStore implements Closeable {
    final Path folder;
    final Disk disk;
    private final boolean existed;
    private @Nullable StoreWriter writer;
    private boolean finished;

    private NewStore(Path folder, boolean existed) throws IOException {
        this.folder = folder;
        this.existed = existed;
        disk = FileDisk.ownerOnly(folder);
        OwnerOnly.create(folder.resolve(Disk.UNFINISHED)); // Of two commands that are given one folder, one fails here.
    }

    static NewStore in(Path given) throws IOException {
        Path folder = given.toAbsolutePath().normalize();
        boolean existed = Files.exists(folder);
        if (existed
                && (!Files.isDirectory(folder) || !new FileDisk(folder).list().isEmpty())) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s is there already and is not an empty folder, so nothing was written. Name a new folder."
                            .formatted(folder));
        }
        return new NewStore(folder, existed);
    }

    static NewStore beside(Source source, Path given) throws IOException {
        if (given.toFile().getCanonicalFile().toPath().startsWith(source.folder.toRealPath())) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The new folder must lie outside %s, which is never changed. Nothing was written."
                            .formatted(source.folder));
        }
        return in(given);
    }

    StoreWriter writer() throws IOException {
        if (writer == null) {
            writer = new StoreWriter(disk, StoreOptions.DEFAULT);
        }
        return writer;
    }

    /** Copies the certificate and the audit log, and returns the names of those that were there. */
    List<String> copyCompanions(Source source) throws IOException {
        List<String> names = new FileDisk(source.folder)
                .list().stream()
                        .filter(name -> name.matches("tls[.]pem|audit[.]log([.][0-9]+)?"))
                        .sorted()
                        .toList();
        for (String name : names) {
            try (OutputStream out = create(name)) {
                Files.copy(source.folder.resolve(name), out);
            }
            flush(name);
        }
        return names;
    }

    OutputStream create(String name) throws IOException {
        OwnerOnly.create(folder.resolve(name));
        return new FileOutputStream(folder.resolve(name).toFile());
    }

    void flush(String name) throws IOException {
        DurableFiles.flush(folder.resolve(name));
    }

    /** The mark has the first start take a new identity. It says whether there were users, in case they get lost. */
    void finish(UUID identity, boolean hasUsers) throws IOException {
        writer().add(new Change.AddItem(writer().newId(), Items.write(Item.Kind.RESTORE, out -> out.bool(hasUsers))));
        writer().finish(identity);
        finished = true;
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
        if (!finished) {
            disk.delete(Disk.MANIFEST);
            for (String name : disk.list()) {
                if (!name.equals(Disk.UNFINISHED)) {
                    disk.delete(name);
                }
            }
            disk.delete(Disk.UNFINISHED);
            if (!existed) {
                Files.deleteIfExists(folder);
            }
        }
    }
}
