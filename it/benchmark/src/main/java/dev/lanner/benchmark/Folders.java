package dev.lanner.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Measures and removes data folders. */
final class Folders {
    private Folders() {}

    /** Uses {@code File}, for which a file that the broker deletes meanwhile has no length and is no error. */
    static double mebibytes(Path folder) {
        return bytes(folder.toFile()) / (double) (1 << 20);
    }

    private static long bytes(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(Folders::bytes).sum();
    }

    static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
