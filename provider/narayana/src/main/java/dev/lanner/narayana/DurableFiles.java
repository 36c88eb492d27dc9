package dev.lanner.narayana;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** Changes that survive a power cut. It avoids {@code FileChannel}, which fails a thread that has been interrupted. */
final class DurableFiles {
    private DurableFiles() {}

    static void createFolder(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            if (opensFolders(parent)) {
                force(parent, StandardOpenOption.READ);
            }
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
        }
        force(draft, StandardOpenOption.WRITE);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        if (opensFolders(folder)) {
            force(folder, StandardOpenOption.READ);
        } else {
            force(file, StandardOpenOption.WRITE);
        }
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
