package dev.lanner.manager.store.disk;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.file.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of the file system, created when it is first locked. What it creates is closed to other users. */
public final class FileDisk implements Disk {
    private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");
    private static final BusyFiles BUSY_FILES = new BusyFiles(Duration.ofSeconds(WINDOWS ? 5 : 0));

    private final Path folder;

    public FileDisk(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
    }

    /** Creates the folder if need be, and closes it to other users even if it was there. */
    public static FileDisk ownerOnly(Path folder) throws IOException {
        var disk = new FileDisk(folder);
        DurableFiles.createFolder(disk.folder);
        OwnerOnly.restrictFolder(disk.folder);
        return disk;
    }

    @Override
    public Closeable lock() throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw unusable("it is a file", null);
        }
        try {
            DurableFiles.createFolder(folder, OwnerOnly.ofNewFolder(folder));
        } catch (IOException e) {
            throw unusable("it could not be created (" + e + ")", e);
        }
        if (!Files.isWritable(folder)) {
            throw unusable("this user may not write to it", null);
        }
        return FolderLock.acquire(folder);
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        }
    }

    @Override
    public DiskFile open(String name) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.exists(file)) {
            throw new NoSuchFileException(file.toString());
        }
        return new UninterruptibleFile(file);
    }

    @Override
    public DiskFile create(String name) throws IOException {
        delete(name);
        OwnerOnly.create(folder.resolve(name));
        return new UninterruptibleFile(folder.resolve(name));
    }

    @Override
    public long size(String name) throws IOException {
        return Files.size(folder.resolve(name));
    }

    @Override
    public void rename(String source, String target) throws IOException {
        BUSY_FILES.outwait(
                () -> Files.move(folder.resolve(source), folder.resolve(target), StandardCopyOption.ATOMIC_MOVE));
        if (WINDOWS) { // Java's rename is not written through there, and the folder cannot be synced.
            DurableFiles.flush(folder.resolve(target));
        }
    }

    @Override
    public void delete(String name) throws IOException {
        BUSY_FILES.outwait(() -> Files.deleteIfExists(folder.resolve(name)));
    }

    @Override
    public void syncDirectory() throws IOException {
        DurableFiles.flushFolder(folder);
    }

    @Override
    public long freeBytes() throws IOException {
        long free = folder.toFile().getUsableSpace();
        if (free == 0 && !Files.isDirectory(folder)) { // Java reports a missing folder as a full one.
            throw new NoSuchFileException(folder.toString());
        }
        return free;
    }

    @Override
    public String describe() {
        return folder.toString();
    }

    private LannerException unusable(String reason, @Nullable IOException cause) {
        return new LannerException(
                ErrorCode.STORE_FAILED,
                "Cannot use " + folder + " as the data folder: " + reason + ". Name a folder that can be written.",
                cause);
    }
}
