package dev.lanner.cluster.raft;

import dev.lanner.manager.network.SecretFile;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Ratis's files. It flushes them, but not the folder in which it creates and renames them. */
public final class LogFolder {
    private static final String MEMBERSHIP = "raft-meta.conf";

    /** Longer than a tick of the clock that stamps a folder, so that two changes within one tick are both seen. */
    private static final long STAMP_MILLIS = 20;

    final Path root;

    private final Path home;
    private final Path current;
    private volatile long syncedAtMillis;

    public LogFolder(Path home, UUID cluster) {
        this.home = home;
        root = home.resolve("log");
        current = root.resolve(cluster.toString()).resolve("current");
    }

    /** The members as of the last change that is applied. */
    public byte[] readMembership() throws IOException {
        return Files.readAllBytes(current.resolve(MEMBERSHIP));
    }

    /** For a member that has copied the store, and so skips the entries that changed the membership. */
    public void stageMembership(byte[] bytes) throws IOException {
        SecretFile.write(home, MEMBERSHIP, bytes);
    }

    boolean hasStagedMembership() {
        return Files.exists(home.resolve(MEMBERSHIP));
    }

    /** Ratis must have made its folder, and be stopped. */
    void takeStagedMembership() throws IOException {
        if (hasStagedMembership()) {
            Files.move(home.resolve(MEMBERSHIP), current.resolve(MEMBERSHIP), StandardCopyOption.ATOMIC_MOVE);
            syncPath();
        }
    }

    boolean exists() {
        return Files.exists(current.resolve("raft-meta"));
    }

    /** Ratis insists that a snapshot has a file. This one is small, and always there. */
    Path anyFile() {
        return current.resolve("raft-meta");
    }

    /** Keeps the term and the vote. */
    void deleteLog() throws IOException {
        var disk = new FileDisk(current);
        for (String name : disk.list()) {
            if (name.startsWith("log_")) {
                disk.delete(name);
            }
        }
        disk.syncDirectory();
    }

    void syncPath() throws IOException {
        for (Path folder = current; folder != null && folder.startsWith(home); folder = folder.getParent()) {
            new FileDisk(folder).syncDirectory();
        }
    }

    /** Comes before anything that rests on a new segment or on a vote. */
    void syncIfChanged() throws IOException {
        long now = System.currentTimeMillis();
        long synced = syncedAtMillis;
        if (now < synced || current.toFile().lastModified() + STAMP_MILLIS >= synced) {
            new FileDisk(current).syncDirectory();
            syncedAtMillis = now;
        }
    }
}
