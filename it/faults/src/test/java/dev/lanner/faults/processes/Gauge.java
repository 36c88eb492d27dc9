package dev.lanner.faults.processes;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JVM on Linux uses, and by how much that may rise and still be called flat. */
enum Gauge {
    /** What a full collection leaves. */
    HEAP_KIB(512) {
        @Override
        long read(long pid, Path folder) throws IOException, InterruptedException {
            String jcmd =
                    Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
            String histogram = Shell.run(jcmd, String.valueOf(pid), "GC.class_histogram");
            // These say what has grown.
            Files.writeString(folder.resolveSibling("heap-" + System.currentTimeMillis() + ".txt"), histogram);
            return find("Total +\\d+ +(\\d+)", histogram) / 1024;
        }
    },
    /** The heap is all touched at the start, so what this gains is off the heap. The compiler takes a little. */
    RESIDENT_KIB(12 * 1024) {
        @Override
        long read(long pid, Path folder) throws IOException {
            return find("VmRSS:\\s+(\\d+)", Files.readString(Path.of("/proc/" + pid + "/status")));
        }
    },
    THREADS(3) {
        @Override
        long read(long pid, Path folder) {
            return new File("/proc/" + pid + "/task").list().length;
        }
    },
    FILE_HANDLES(3) {
        @Override
        long read(long pid, Path folder) {
            return new File("/proc/" + pid + "/fd").list().length;
        }
    },
    /** The journal comes and goes by segments of 16 MiB. */
    DISK_KIB(18 * 1024) {
        @Override
        long read(long pid, Path folder) {
            return bytesIn(folder.toFile()) / 1024;
        }
    };

    final long allowance;

    Gauge(long allowance) {
        this.allowance = allowance;
    }

    abstract long read(long pid, Path folder) throws IOException, InterruptedException;

    /** Unlike {@code Files.walk}, this does not mind files that go meanwhile. */
    static long bytesIn(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(Gauge::bytesIn).sum();
    }

    private static long find(String pattern, String text) throws IOException {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        if (!matcher.find()) {
            throw new IOException("No " + pattern + " in: " + text);
        }
        return Long.parseLong(matcher.group(1));
    }
}
