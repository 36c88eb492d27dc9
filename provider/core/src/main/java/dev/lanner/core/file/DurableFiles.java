package dev.lanner.core.file;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Objects;

/** Changes that survive a power cut. It avoids {@code FileChannel}, which fails a thread that has been interrupted. */
public final class DurableFiles {
    private DurableFiles() {}

    /** Also creates its missing parents, without the attributes. A new folder lasts only once its parent is flushed. */
    public static void createFolder(Path folder, FileAttribute<?>... attributes) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder, attributes);
            flushFolder(parent);
        }
    }

    /** A crash leaves the file as it was or with all of the bytes, and perhaps the draft. */
    public static void replace(Path file, Path draft, byte[] bytes) throws IOException {
        synchronized (DurableFiles.class) { // Or a second thread could rely on a folder that is not yet flushed.
            createFolder(folderOf(file));
        }
        try (var out = new FileOutputStream(draft.toFile())) {
            out.write(bytes);
        }
        flush(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        flushName(file);
    }

    public static void flush(Path file) throws IOException {
        force(file, StandardOpenOption.WRITE);
    }

    /** Makes the rename that gave a file its name last. */
    public static void flushName(Path file) throws IOException {
        if (opensFolders(file)) {
            flushFolder(folderOf(file));
        } else {
            flush(file);
        }
    }

    /** Does nothing on Windows, where each renamed file must be flushed instead. */
    public static void flushFolder(Path folder) throws IOException {
        if (opensFolders(folder)) {
            force(folder, StandardOpenOption.READ);
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    /** Windows cannot open a folder as a file. */
    private static boolean opensFolders(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** On macOS only a channel's flush reaches the medium, and a descriptor's does not. */
    private static void force(Path path, StandardOpenOption access) throws IOException {
        try (var channel = AsynchronousFileChannel.open(path, access)) {
            channel.force(true);
        }
    }
}
