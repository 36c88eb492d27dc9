package dev.lanner.narayana;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.lanner.core.file.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * The folder of Narayana's log, locked for this process.
 *
 * <p>Recovery rolls back each prepared branch that has this node's name and is not in this log. So the name belongs to
 * the log: it is made with the folder, and a second instance or a lost folder cannot undo another log's commits.
 */
record LogFolder(String nodeName, FileChannel lock) implements Closeable {
    /** The subfolder for decisions that are being written. */
    static final String DRAFTS = "drafts";

    /** With the random ending, this fills the 28 bytes that Narayana allows. */
    private static final String APPLICATION = "[\\w.-]{1,19}";

    static LogFolder open(String application, Path folder) throws IOException {
        if (!application.matches(APPLICATION)) {
            throw new IllegalArgumentException(
                    "The application's name must be 1 to 19 letters, digits, dots and dashes, but was '%s'."
                            .formatted(application));
        }
        DurableFiles.createFolder(folder);
        FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new IOException(
                        "Another process is using the transaction log in %s. Stop it, or give each its own folder."
                                .formatted(folder.toAbsolutePath()));
            }
            clearDrafts(folder);
            return new LogFolder(nodeName(application, folder), lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static String nodeName(String application, Path folder) throws IOException {
        Path file = folder.resolve("node-name");
        if (!Files.exists(file)) {
            String name = application + "-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt());
            DurableFiles.replace(file, folder.resolve("node-name.new"), name.getBytes(StandardCharsets.UTF_8));
        }
        return Files.readString(file).strip();
    }

    private static void clearDrafts(Path folder) throws IOException {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(Files.createDirectories(folder.resolve(DRAFTS)))) {
            for (Path draft : drafts) {
                Files.delete(draft);
            }
        }
    }
}
