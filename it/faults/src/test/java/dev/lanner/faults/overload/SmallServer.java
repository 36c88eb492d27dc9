package dev.lanner.faults.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.faults.Jar;
import dev.lanner.faults.ServerProcess;
import dev.lanner.jms.LannerConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server under load, and what it uses. It ends at once if its heap runs out. */
final class SmallServer implements AutoCloseable {
    /** Direct memory gets half of what the JVM would allow. */
    private static final String JVM_OPTIONS =
            "-Xmx256m -XX:MaxDirectMemorySize=128m -XX:+ExitOnOutOfMemoryError -XX:NativeMemoryTracking=summary";

    /** The index's cache, and what is kept for five minutes for clients that have lost their link. */
    private static final long HEAP_MIB_LEFT_MAX = 32;

    private final ServerProcess process;
    private final long idleHeapMiB;

    SmallServer(Path folder) throws IOException, InterruptedException {
        process = new ServerProcess(folder, Map.of("_JAVA_OPTIONS", JVM_OPTIONS), "--http-port", "off");
        idleHeapMiB = heapMiB();
    }

    int port() {
        return process.port();
    }

    LannerConnectionFactory factory() {
        return new LannerConnectionFactory(process.url() + "&timeout=120s");
    }

    void report(String moment) throws IOException, InterruptedException {
        System.out.printf(
                "%s: %d MiB of heap, %d MiB direct, at most %d MiB resident so far%n",
                moment,
                heapMiB(),
                find("Other \\(reserved=\\d+KB, committed=(\\d+)KB", jcmd("VM.native_memory")) / 1024,
                find("VmHWM:\\s+(\\d+)", Files.readString(Path.of("/proc/" + process.pid() + "/status"))) / 1024);
    }

    void assertNeverFailed() throws IOException {
        assertThat(process.log().lines().filter(line -> !line.contains(JVM_OPTIONS)))
                .noneMatch(Pattern.compile("OutOfMemory|OutOfDirectMemory|Exception|recover|LEAK")
                        .asPredicate());
        assertThat(process.isAlive()).isTrue();
    }

    void awaitMemoryBack() {
        long heapMiB = await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofSeconds(2))
                .pollDelay(Duration.ZERO)
                .until(this::heapMiB, used -> used < idleHeapMiB + HEAP_MIB_LEFT_MAX);
        System.out.printf("Afterwards: %d MiB of heap%n", heapMiB);
    }

    @Override
    public void close() {
        process.close();
    }

    /** What a full collection leaves. */
    private long heapMiB() throws IOException, InterruptedException {
        return find("Total +\\d+ +(\\d+)", jcmd("GC.class_histogram")) / 1024 / 1024;
    }

    private String jcmd(String command) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return Jar.run(new ProcessBuilder(jcmd, String.valueOf(process.pid()), command).redirectErrorStream(true))
                .output();
    }

    private static long find(String pattern, String text) throws IOException {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        if (!matcher.find()) {
            throw new IOException("No " + pattern + " in: " + text);
        }
        return Long.parseLong(matcher.group(1));
    }
}
