package dev.lanner.manager.offline;

import dev.lanner.manager.engine.queue.StoredMessage;
import dev.lanner.manager.store.Entry;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The file in a salvaged folder that lists each message known to be lost. It is made with the first of them. */
final class LostList implements Closeable {
    static final String FILE = "lost-messages.tsv";

    private final NewStore store;
    private @Nullable OutputStream file;
    private Writer out = Writer.nullWriter();

    LostList(NewStore store) {
        this.store = store;
    }

    /** No name of a queue or a user has a tab or a line break in it. */
    void add(String queue, Entry entry, StoredMessage message) throws IOException {
        if (file == null) {
            file = store.create(FILE);
            out = new BufferedWriter(new OutputStreamWriter(file, StandardCharsets.UTF_8));
            out.write("queue\tlookupId\tbytes\tarrived\tsender\n");
        }
        long arrived = message.arrivedMillis();
        out.write(String.join(
                        "\t",
                        queue,
                        Long.toString(message.lookupId()),
                        Integer.toString(entry.bytes()),
                        arrived == 0 ? "" : Instant.ofEpochMilli(arrived).toString(),
                        message.sender())
                + "\n");
    }

    @Override
    public void close() throws IOException {
        try (OutputStream written = file) {
            if (written != null) {
                out.flush();
                store.flush(FILE);
            }
        }
    }
}
