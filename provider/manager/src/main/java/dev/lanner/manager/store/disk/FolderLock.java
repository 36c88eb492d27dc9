package dev.lanner.manager.store.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/**
 * Keeps a second owner out of a folder, in two steps.
 *
 * <p>Closing any descriptor of a file drops the process's POSIX lock on it, so a rival in this JVM must never open
 * the lock file. It is stopped earlier, at the file with the owner's name: the JVM refuses overlapping locks across all
 * class loaders. That lock is shared, so it means nothing to other processes, and it lies beyond the owner's name, which
 * Windows would otherwise hide.
 */
final class FolderLock implements Closeable {
    private static final long BEYOND_THE_NAME = 1 << 20;
    private static final int NAME_BYTES = 320;
    private static final String OWNER = Disk.PREFIX + "owner";
    private static final String LOCK = Disk.PREFIX + "lock";

    private final AsynchronousFileChannel againstThisJvm;
    private final AsynchronousFileChannel againstOtherProcesses;
    private final Path owner;

    private FolderLock(Path folder) throws IOException {
        owner = folder.resolve(OWNER);
        againstThisJvm = hold(openForWriting(owner), true, owner);
        try {
            againstOtherProcesses = hold(openForWriting(folder.resolve(LOCK)), false, owner);
        } catch (IOException | RuntimeException e) {
            againstThisJvm.close();
            throw e;
        }
    }

    static FolderLock acquire(Path folder) throws IOException {
        var lock = new FolderLock(folder);
        try {
            lock.sign("process " + ProcessHandle.current().pid() + " since "
                    + Instant.ofEpochSecond(System.currentTimeMillis() / 1000) + "\n" + classLoaderName());
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        return lock;
    }

    /** Keeps owners out without writing. A folder that lacks the files, as a backup does, has no owner. */
    static Closeable share(Path folder) throws IOException {
        Path owner = folder.resolve(OWNER);
        if (!Files.exists(owner) || !Files.exists(folder.resolve(LOCK))) {
            return () -> {};
        }
        var first = hold(AsynchronousFileChannel.open(owner, StandardOpenOption.READ), true, owner);
        try {
            var second = hold(AsynchronousFileChannel.open(folder.resolve(LOCK), StandardOpenOption.READ), true, owner);
            return () -> {
                try (first) {
                    second.close();
                }
            };
        } catch (IOException | RuntimeException e) {
            first.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try (againstThisJvm;
                againstOtherProcesses) {
            sign("");
        }
    }

    /** An application server's class loader names the deployment, often only in its description of several lines. */
    private static String classLoaderName() {
        return String.valueOf(FolderLock.class.getClassLoader()).replaceAll("[^!-~]+", " ");
    }

    /** Overwrites in place, which needs no room on a full disk. */
    private void sign(String name) throws IOException {
        try (var file = new RandomAccessFile(owner.toFile(), "rw")) {
            file.write((name + " ".repeat(NAME_BYTES)).getBytes(UTF_8), 0, NAME_BYTES);
        }
    }

    private static AsynchronousFileChannel openForWriting(Path file) throws IOException {
        return AsynchronousFileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    private static AsynchronousFileChannel hold(AsynchronousFileChannel channel, boolean shared, Path owner)
            throws IOException {
        boolean held = false;
        try {
            held = channel.tryLock(BEYOND_THE_NAME, 1, shared) != null;
        } catch (OverlappingFileLockException e) {
            throw refusal(owner, true);
        } finally {
            if (!held) {
                channel.close();
            }
        }
        if (!held) {
            throw refusal(owner, false);
        }
        return channel;
    }

    private static LannerException refusal(Path owner, boolean inThisJvm) throws IOException {
        String[] lines = new String(Files.readAllBytes(owner), UTF_8).strip().split("\n", -1);
        String name = lines[0].isEmpty() ? "a process" : lines[0];
        if (inThisJvm) {
            name += ", which is this one" + (lines.length > 1 ? ", through the class loader " + lines[1] : "");
        }
        return new LannerException(
                ErrorCode.STORE_LOCKED,
                "The data folder " + owner.getParent() + " is in use by " + name
                        + ". Nothing was changed. Stop that queue manager, or use another folder.");
    }
}
