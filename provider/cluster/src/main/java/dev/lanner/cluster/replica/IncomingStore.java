package dev.lanner.cluster.replica;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.Disk;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.journal.Catalog;
import dev.lanner.manager.store.stopped.StoreWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A copy of the leader's store on its way into the data folder. It is written aside, and its folder's name says how far
 * the exchange has come, so that a crash leaves either the old store or the new one.
 */
public final class IncomingStore {
    private final Path data;
    private final Path home;
    private final Path partial;
    private final Path whole;
    private final Path moving;

    /** Gives the pieces in order. */
    public interface Pieces {
        JournalPiece get(long number) throws IOException;
    }

    /** @param home a folder inside the data folder */
    public IncomingStore(Path data, Path home) {
        this.data = data;
        this.home = home;
        partial = home.resolve("copy-partial");
        whole = home.resolve("copy-whole");
        moving = home.resolve("copy-moving");
    }

    /** Writes the copy, with one piece in memory at a time. It counts for nothing until {@link #accept}. */
    public void receive(Pieces pieces, StoreOptions options) throws IOException {
        discard(partial);
        try (var writer = new StoreWriter(FileDisk.ownerOnly(partial), options)) {
            for (long number = 0; ; number++) {
                JournalPiece piece = pieces.get(number);
                if (piece.format() != Catalog.FORMAT) {
                    throw new IOException("its store has format %d, but this Lanner writes format %d"
                            .formatted(piece.format(), Catalog.FORMAT));
                }
                if (number == 0) {
                    checkRoom(piece.totalBytes());
                }
                for (var in = new Decoder(piece.changes()); in.remaining() > 0; ) {
                    writer.add(Change.read(in));
                }
                if (piece.last()) {
                    writer.finish(piece.store());
                    return;
                }
            }
        }
    }

    public void dropUnfinished() throws IOException {
        discard(partial);
    }

    public void accept() throws IOException {
        rename(partial, whole);
    }

    /** Puts an accepted copy in the old store's place. The store must be closed. */
    public void moveIn() throws IOException {
        var disk = new FileDisk(data);
        if (Files.exists(whole)) {
            disk.delete(Disk.MANIFEST);
            for (String name : disk.list()) {
                if (name.equals(IndexFile.NAME) || name.matches(Disk.PREFIX + "\\d+[.]journal")) {
                    disk.delete(name);
                }
            }
            disk.syncDirectory();
            rename(whole, moving);
        }
        if (Files.exists(moving)) {
            for (String name : new FileDisk(moving).list()) {
                Files.move(moving.resolve(name), data.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
            disk.syncDirectory();
            discard(moving);
        }
    }

    private void checkRoom(long bytes) throws IOException {
        long free = new FileDisk(data).freeBytes();
        if (free < bytes) {
            throw new IOException(
                    "a copy of the store takes %d MiB, and %d MiB are free. Free some space, or empty this member's folder"
                            .formatted(bytes >> 20, free >> 20));
        }
    }

    private void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        new FileDisk(home).syncDirectory();
    }

    private static void discard(Path folder) throws IOException {
        if (Files.exists(folder)) {
            for (String name : new FileDisk(folder).list()) {
                Files.delete(folder.resolve(name));
            }
            Files.delete(folder);
        }
    }
}
