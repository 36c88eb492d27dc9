package dev.lanner.cluster.raft;

import dev.lanner.manager.network.SecretFile;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.ratis.server.storage.FileInfo;

/** Ratis's files. It flushes them, but not the folder in which it creates and renames them. */
public final class LogFolder {
    private static final String MEMBERSHIP = "raft-meta.conf";
    private static final Pattern SEGMENT = Pattern.compile("log_(?:inprogress_)?(\\d+)(?:-\\d+)?");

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

    /**
     * Ratis insists that a snapshot has a file. This one is always there, and passes for empty, because each vote changes its size
     * and Ratis would fail for good to read more than it has.
     */
    FileInfo emptyFile() {
        return new FileInfo(current.resolve("raft-meta"), null) {
            @Override
            public long getFileSize() {
                return 0;
            }
        };
    }

    /** Keeps the term and the vote. The last segment goes first, because Ratis does not start with a gap. */
    void deleteLog() throws IOException {
        var disk = new FileDisk(current);
        for (String name : segments().descendingMap().values()) {
            disk.delete(name);
            disk.syncDirectory();
        }
    }

    /** Ratis counts what it finds at its start as flushed, although a killed process may have left it in the cache. */
    void syncLastSegment() throws IOException {
        Map.Entry<Long, String> last = segments().lastEntry();
        if (last != null) {
            try (DiskFile file = new FileDisk(current).open(last.getValue())) {
                file.sync();
            }
        }
    }

    /** By their first index. */
    private NavigableMap<Long, String> segments() throws IOException {
        NavigableMap<Long, String> byStart = new TreeMap<>();
        for (String name : Files.isDirectory(current) ? new FileDisk(current).list() : List.<String>of()) {
            Matcher parts = SEGMENT.matcher(name);
            if (parts.matches()) {
                byStart.put(Long.parseLong(parts.group(1)), name);
            }
        }
        return byStart;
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
