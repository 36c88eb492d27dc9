package dev.lanner.narayana;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Changes that survive a power cut. It avoids {@code FileChannel}, which fails a thread that has been interrupted. */
final class DurableFiles {
    private DurableFiles() {}

    static void createFolder(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            flush(parent);
        }
    }

    /** A crash leaves the file as it was or with all of the bytes, and perhaps the draft. */
    static void replace(Path file, Path draft, byte[] bytes) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        synchronized (DurableFiles.class) { // Or a second thread could rely on a folder that is not yet flushed.
            createFolder(folder);
        }
        try (var out = new FileOutputStream(draft.toFile())) {
            out.write(bytes);
            out.getFD().sync();
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        flush(folder);
    }

    private static void flush(Path folder) throws IOException {
        // Windows cannot open a folder as a file.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (var channel = AsynchronousFileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
