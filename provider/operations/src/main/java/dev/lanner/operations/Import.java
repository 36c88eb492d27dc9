package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.bytes.Digests;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Memo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends the messages of a JSON Lines file to a queue, once. It checks the whole file first. Each batch then commits
 * with a memo of how many are done, so a later run by the same user, of the same bytes into the same queue, goes on there.
 */
public final class Import {
    private final Client client;
    private final ClientSession session;
    private final QueueName queue;
    private final Path file;
    private final List<Object> version;

    private String key = "";
    private String bookmark = "";
    private long done;

    /**
     * Counts of messages.
     *
     * @param imported by this run
     * @param earlier by runs before it
     * @param total in the file
     */
    public record Result(long imported, long earlier, long total) {}

    private record Line(int number, Onward message) {}

    private Import(Client client, ClientSession session, QueueName queue, Path file) throws IOException {
        this.client = client;
        this.session = session;
        this.queue = queue;
        this.file = file;
        version = version();
    }

    /**
     * A failure on the way says how far the import had got.
     *
     * @param file a regular file, since it is read twice
     * @param again whether to start over if this import has been finished. One that was cut short goes on in any case
     * @param checking hears of the bytes that have been checked, and cannot stop that
     */
    public static Result run(
            Client client, QueueName queue, Path file, boolean again, Watcher checking, Watcher sending)
            throws IOException {
        try (ClientSession session = client.openSession(AcknowledgeMode.BATCH)) {
            session.sender().check(queue);
            var work = new Import(client, session, queue, file);
            long total = work.check(checking);
            long earlier = work.resume(total, again);
            if (earlier < total) {
                work.send(total, sending);
            }
            return new Result(work.done - earlier, earlier, total);
        }
    }

    /** Counts the messages, and names the bookmark after the file's bytes and the queue. */
    private long check(Watcher watcher) throws IOException {
        MessageDigest digest = Digests.sha256();
        digest.update(identity().getBytes(UTF_8));
        long total = 0;
        try (FileChannel channel = FileChannel.open(file);
                var lines = new JsonLines(new DigestInputStream(Channels.newInputStream(channel), digest))) {
            long size = channel.size();
            try {
                for (var check = new ImportCheck(client, session, queue); check.next(lines); total++) {
                    if (total % 64 == 0) {
                        boolean unused = watcher.goesOn(channel.position(), 0, size);
                    }
                }
            } catch (LannerException failure) {
                throw new LannerException(failure.code(), failure.getMessage() + " Nothing was imported.", failure);
            }
        }
        key = "import:" + HexFormat.of().formatHex(digest.digest());
        return total;
    }

    /**
     * The same for each name of a queue here, and another for a later queue of the same name. An outgoing queue gets a new
     * id whenever it has been idle, so one goes by the name of the queue that it leads to.
     */
    private String identity() {
        if (queue.address() instanceof QueueName.Outgoing way) {
            return way.destination().toString();
        }
        try {
            return client.admin().describe(queue).id().toString();
        } catch (LannerException elsewhere) {
            if (!Batches.isRefusal(elsewhere)) {
                throw elsewhere;
            }
            return queue.toString();
        }
    }

    private long resume(long total, boolean again) {
        bookmark = client.admin().recall(key);
        done = bookmark.isEmpty() ? 0 : Long.parseLong(bookmark);
        done = again && done == total ? 0 : done;
        return done;
    }

    private void send(long total, Watcher watcher) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                var lines = new JsonLines(in);
                var batches = new BatchReader<Line>(() -> read(lines), line ->
                        (int) line.message().encoded().size())) {
            long passed = 0;
            while (passed < done && lines.next() != null) {
                passed++;
            }
            while (done < total && watcher.goesOn(done, 0, total)) {
                List<Line> batch = batches.next();
                if (batch.isEmpty() || !version().equals(version)) {
                    throw Fields.invalid(
                            "The file has changed since it was checked, and a changed file would be imported from its start");
                }
                commit(batch);
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (LannerException failure) {
            String cause = failure.code() == ErrorCode.ALREADY_DONE
                    ? "Another import of this file is under way."
                    : Batches.cause(failure);
            throw new LannerException(
                    failure.code(),
                    "%s Imported so far: %s%d of %d. Run it again with the same file, and it goes on without copies.%s"
                            .formatted(
                                    cause,
                                    Batches.isRefusal(failure) ? "" : "at least ",
                                    done,
                                    total,
                                    Batches.isRefusal(failure) && done > 0
                                            ? " An edited file starts over, so take those messages out of it if you edit it."
                                            : ""),
                    failure);
        }
    }

    private @Nullable Line read(JsonLines lines) {
        try {
            Map<String, @Nullable Object> json = lines.next();
            return json == null ? null : new Line(lines.line(), Draft.restore(json, queue, client::nextMessageId));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A refused batch is halved, so that a queue whose quota is less than a batch still takes what fits. */
    private void commit(List<Line> batch) {
        var memo = new Memo(key, bookmark, Long.toString(done + batch.size()), Memo.KEEP_MILLIS_MAX);
        try {
            bookmark = Batches.attempt(client, session, () -> {
                batch.forEach(line -> line.message().send(session, queue));
                session.commit(memo);
                return memo.value();
            });
            done += batch.size();
        } catch (LannerException failure) {
            if (!Batches.isRefusal(failure)) {
                throw failure;
            } else if (batch.size() == 1) {
                throw ImportCheck.at(batch.get(0).number(), failure);
            }
            commit(batch.subList(0, batch.size() / 2));
            commit(batch.subList(batch.size() / 2, batch.size()));
        }
    }

    private List<Object> version() throws IOException {
        return List.of(Files.size(file), Files.getLastModifiedTime(file));
    }
}
