package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.DEPTH;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** Imports and exports a queue with Lanner's command line. Each figure includes the start of the command's JVM. */
public record Commands(Messaging messaging, Row row, List<String> lanner, String url, Path folder) {
    public List<Sample> run() throws Exception {
        var ledger = new Ledger();
        Path file = folder.resolve("messages.jsonl");
        var body = new Body(row.number(BODY));
        try (var lines = Files.newBufferedWriter(file)) {
            for (int i = 0; i < row.number(DEPTH); i++) {
                String bytes = Base64.getEncoder().encodeToString(body.numbered(ledger.claim(1)));
                lines.write("{\"bodyBase64\":\"" + bytes + "\"}\n");
            }
        }
        messaging.receiver(row).close(); // Creates the queue.
        Sample imported = time(Figure.IMPORT, "import", file);
        Files.delete(file);
        Sample exported = time(Figure.EXPORT, "export", file);
        try (Stream<String> lines = Files.lines(file)) {
            long count = lines.count();
            if (count != row.number(DEPTH)) {
                throw new IllegalStateException("The export has " + count + " of " + row.number(DEPTH) + " messages.");
            }
        }
        Files.delete(file);
        ledger.settle(messaging, row);
        return List.of(imported, exported);
    }

    private Sample time(Figure figure, String verb, Path file) throws IOException, InterruptedException {
        var command = new ProcessBuilder(new ArrayList<>(lanner)).redirectErrorStream(true);
        command.command().addAll(List.of(verb, row.text(QUEUE), file.toString()));
        command.environment().put("LANNER_URL", url);
        Mark start = Mark.at(0);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("lanner " + verb + " failed: " + output);
        }
        return Mark.at(row.number(DEPTH)).since(start, figure);
    }
}
