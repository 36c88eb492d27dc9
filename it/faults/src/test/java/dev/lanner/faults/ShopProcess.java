package dev.lanner.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** A {@link Shop} in a process of its own, which comes back with the same files after a kill. */
final class ShopProcess implements AutoCloseable {
    private final Path folder;
    private final String url;
    private Process process;

    ShopProcess(Path folder, String url) throws IOException {
        this.folder = folder;
        this.url = url;
        start();
    }

    void start() throws IOException {
        process = Jar.java(
                        "-XX:TieredStopAtLevel=1",
                        "-DJTAEnvironmentBean.orphanSafetyInterval=500", // In place of 20 s.
                        "-classpath",
                        System.getProperty("java.class.path"),
                        Shop.class.getName(),
                        folder.toString(),
                        url)
                .redirectErrorStream(false)
                .redirectError(Redirect.appendTo(folder.resolve("shop.log").toFile()))
                .start();
    }

    String ask(String line) throws IOException, InterruptedException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        BufferedReader output = process.inputReader(UTF_8);
        FutureTask<String> answer = new FutureTask<>(output::readLine);
        new Thread(answer).start();
        try {
            String text = answer.get(1, TimeUnit.MINUTES);
            return text == null ? "ended: " + errors() : text;
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The shop did not answer '" + line + "': " + errors(), e);
        }
    }

    String errors() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("shop.log")), UTF_8);
    }

    /** The transactions in Narayana's log. */
    List<Path> logEntries() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("log"))) {
            return files.filter(file -> file.getParent().endsWith("AtomicAction"))
                    .toList();
        }
    }

    @Override
    public void close() {
        kill();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
