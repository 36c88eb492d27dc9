package dev.lanner.manager.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.manager.engine.Clock;
import dev.lanner.manager.engine.security.Audit;
import dev.lanner.manager.store.disk.FileDisk;
import dev.lanner.manager.store.disk.OwnerOnly;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The data folder's audit log. Any thread may record, and a thread of its own writes. */
public final class AuditFile implements Audit, AutoCloseable {
    static final int WAITING_LINES_MAX = 10_000;
    static final int OLDER_FILES = 4;
    static final long FILE_BYTES_MAX = 16 * 1024 * 1024;

    private static final System.Logger LOG = System.getLogger(AuditFile.class.getName());
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    private final FileDisk folder;
    private final Path file;
    private final Clock clock;
    private final Worker writer = new Worker("lanner-audit", this::writeWaiting);

    /** A line stays here until it is on disk. Guarded by itself, as are the next two fields. */
    private final List<String> waiting = new ArrayList<>();

    private long dropped;
    private boolean started;
    private volatile boolean failing;

    public AuditFile(Path folder, Clock clock) {
        this.folder = new FileDisk(folder);
        file = folder.resolve("audit.log");
        this.clock = clock;
    }

    @Override
    public void record(String line) {
        synchronized (waiting) {
            if (waiting.size() < WAITING_LINES_MAX) {
                waiting.add(stamped(line));
            } else {
                dropped++;
            }
            if (!started) {
                started = true;
                writer.start();
            }
        }
        if (!failing) {
            writer.wake();
        }
    }

    /** Writes what is waiting. */
    @Override
    public synchronized void close() {
        writer.stop();
        writeWaiting();
        writeWaiting(); // The first write may have added a line about dropped ones.
        synchronized (waiting) {
            if (!waiting.isEmpty()) {
                LOG.log(Level.ERROR, "{0} lines for {1} are lost.", waiting.size() + dropped, file);
                waiting.clear();
            }
        }
    }

    private String stamped(String line) {
        return TIME.format(Instant.ofEpochMilli(clock.wallMillis())) + " " + line + "\n";
    }

    private long writeWaiting() {
        List<String> lines;
        synchronized (waiting) {
            lines = List.copyOf(waiting);
        }
        if (lines.isEmpty()) {
            return Worker.UNTIL_WOKEN;
        }
        try {
            append(String.join("", lines).getBytes(UTF_8));
        } catch (IOException e) {
            if (!failing) {
                LOG.log(
                        Level.ERROR,
                        "Cannot write {0} ({1}). Up to {2} lines wait for it.",
                        file,
                        e,
                        WAITING_LINES_MAX);
            }
            failing = true;
            return RETRY_NANOS;
        }
        failing = false;
        synchronized (waiting) {
            waiting.subList(0, lines.size()).clear();
            if (dropped > 0) {
                waiting.add(stamped("dropped lines='" + dropped + "'"));
                dropped = 0;
            }
        }
        return 0;
    }

    /** Opens the file each time, so that an administrator may move it away. */
    private void append(byte[] bytes) throws IOException {
        if (Files.exists(file) && Files.size(file) + bytes.length > FILE_BYTES_MAX) {
            for (int age = OLDER_FILES; age > 0; age--) {
                if (Files.exists(aged(age - 1))) {
                    Files.move(aged(age - 1), aged(age), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        if (Files.notExists(file)) {
            OwnerOnly.create(file);
            folder.syncDirectory(); // Also for the renames above.
        }
        try (var out = new FileOutputStream(file.toFile(), true)) { // An interrupt would close a channel.
            if (endsWithinALine()) {
                out.write('\n');
            }
            out.write(bytes);
            out.getFD().sync();
        }
    }

    /** As it may after a crash or a full disk. */
    private boolean endsWithinALine() throws IOException {
        try (var in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(Math.max(0, in.length() - 1));
            int last = in.read();
            return last >= 0 && last != '\n';
        }
    }

    private Path aged(int age) {
        return age == 0 ? file : file.resolveSibling(file.getFileName() + "." + age);
    }
}
