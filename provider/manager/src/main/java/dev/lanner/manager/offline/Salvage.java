package dev.lanner.manager.offline;

import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageView;
import dev.lanner.manager.engine.queue.StoredMessage;
import dev.lanner.manager.engine.queue.StoredQueue;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.stopped.Census;
import dev.lanner.manager.store.stopped.StoreWriter;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes all that can be read of a stopped folder to a new one, which then starts as a restored backup does. */
public final class Salvage {
    private final Source source;
    private final NewStore store;
    private final StoreWriter writer;
    private final Census census;
    private final Steps steps;
    private final List<String> notes = new ArrayList<>();
    private boolean hadUsers;

    /**
     * What was saved, and what was not.
     *
     * @param exact whether every loss is counted in {@code queues}, and no received message has come back
     * @param lostList the file that names each lost message, if there is any
     * @param notes sentences on what was repaired, and on what to do before the first start
     */
    public record Result(
            Path folder,
            boolean exact,
            List<QueueCount> queues,
            @Nullable Path lostList,
            List<Finding> findings,
            List<String> notes) {
        public boolean lostNothing() {
            return exact && lostList == null;
        }
    }

    private Salvage(Source source, NewStore store, Census census, Steps steps) throws IOException {
        this.source = source;
        this.store = store;
        this.census = census;
        this.steps = steps;
        writer = store.writer();
    }

    public static Result run(Path data, Path to, Steps steps) {
        return Source.read(data, source -> {
            try (var store = NewStore.beside(source, to)) {
                Salvage salvage;
                Result result;
                try (Census census = Census.fromIndex(source.survey, store.disk, gauge(steps, "Reading the index"))) {
                    salvage = new Salvage(source, store, census, steps);
                    result = salvage.save();
                }
                store.copyCompanions(source);
                store.finish(
                        Objects.requireNonNullElseGet(source.survey.identity(), UUID::randomUUID), salvage.hadUsers);
                return result;
            }
        });
    }

    private Result save() throws IOException {
        readJournal();
        boolean exact = census.gaps().stream().allMatch(census::bridges)
                && (source.survey.manifestFault() == null || census.isFromIndex())
                && (!source.hasUnreadableRecords() || census.gaps().stream().anyMatch(Gap::losesRecords));
        List<QueueCount> queues = exact ? saveAsItIs() : saveWithRepairs();
        Path lostList = QueueCount.total(queues).lost() == 0 ? null : store.folder.resolve(LostList.FILE);
        notes.replaceAll(note -> note.replace("NEW-FOLDER", store.folder.toString()));
        return new Result(store.folder, exact, queues, lostList, source.findings(census.gaps()), notes);
    }

    private void readJournal() throws IOException {
        census.take(
                new Survey.Listener() {
                    @Override
                    public void change(Change change, Survey.Place place) {
                        hadUsers |= change instanceof Change.AddItem item && Items.showsUsers(item.bytes());
                    }

                    @Override
                    public void gap(Gap gap) {}
                },
                gauge(steps, "Reading the journal"));
        hadUsers |= census.items().stream().anyMatch(item -> Items.showsUsers(item.bytes()));
    }

    private List<QueueCount> saveAsItIs() throws IOException {
        var tally = new Tally(Items.queuesIn(census.items()));
        saveMessages(tally, (entry, message) -> false);
        saveItems(census.items().stream().map(Change.AddItem::bytes).toList());
        return tally.counts();
    }

    private List<QueueCount> saveWithRepairs() throws IOException {
        var shelving = new Shelving(census);
        census.forEachEntry(shelving::note, gauge(steps, "Looking for lost queues"));
        hadUsers = hadUsers || shelving.showsUsers || auditLogShowsUsers();
        var repairs = new Repairs(census, shelving);
        repairs.run(hadUsers);
        var tally = new Tally(repairs.queues());
        saveMessages(tally, shelving::isOutdated);
        saveLooseBodies(repairs, tally);
        saveItems(repairs.finish());
        notes.addAll(repairs.notes);
        return tally.counts();
    }

    /** Express messages stay behind, as they do at any restart. */
    private void saveMessages(Tally tally, BiPredicate<Entry, StoredMessage> isOutdated) throws IOException {
        try (var lost = new LostList(store)) {
            census.forEachEntry(
                    entry -> {
                        var message = new StoredMessage(entry);
                        String queue = tally.queueOf(entry);
                        if ((queue == null && message.isExpress()) || isOutdated.test(entry, message)) {
                            return;
                        }
                        long[] bodies = copyBodies(entry);
                        tally.count(entry, bodies != null);
                        if (bodies != null) {
                            writer.add(new Change.AddEntry(message.restored(writer.newId(), bodies)));
                        } else if (queue != null) {
                            lost.add(queue, entry, message);
                        }
                    },
                    gauge(steps, "Saving messages"));
        }
    }

    /** Returns their new ids, or null if one is lost. The first start frees those that were copied before that. */
    private long @Nullable [] copyBodies(Entry entry) throws IOException {
        long[] copies = new long[entry.bodies().length];
        for (int part = 0; part < copies.length; part++) {
            long id = entry.bodies()[part];
            copies[part] = census.copyOf(id);
            if (copies[part] == 0) {
                byte[] bytes = census.readBody(id);
                if (bytes == null) {
                    return null;
                }
                copies[part] = writer.newId();
                writer.add(new Change.AddBody(copies[part], bytes));
                census.noteCopy(id, copies[part]);
            }
        }
        return copies;
    }

    /** A transaction's bodies come before its commit, so they outlive a lost one. Only its entry joins a message's parts. */
    private void saveLooseBodies(Repairs repairs, Tally tally) throws IOException {
        List<StoredQueue> made = new ArrayList<>(1);
        census.forEachLooseBody(id -> {
            byte[] bytes = census.readBody(id);
            MessageView head = Heads.of(bytes);
            if (bytes == null || head == null || !head.persistent() || bytes.length >= EncodedMessage.PART_BYTES_MAX) {
                return;
            }
            if (made.isEmpty()) {
                made.add(repairs.addQueue("salvaged-unplaced-", 0));
                tally.add(made.get(0));
                notes.add(
                        "'%s' has the messages that no surviving record puts into a queue. Each may have been committed, never committed, or received long ago."
                                .formatted(made.get(0).name()));
            }
            long body = writer.newId();
            writer.add(new Change.AddBody(body, bytes));
            Entry entry = StoredMessage.entryFor(
                    head, writer.newId(), made.get(0).shelf(), repairs.nextSequence(), body, bytes.length);
            writer.add(new Change.AddEntry(entry));
            tally.count(entry, true);
        });
    }

    private void saveItems(List<byte[]> items) throws IOException {
        for (byte[] item : items) {
            byte[] restored = Items.restored(item);
            if (restored != null) {
                writer.add(new Change.AddItem(writer.newId(), restored));
            }
        }
    }

    private boolean auditLogShowsUsers() throws IOException {
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(source.folder, "audit.log{,.[0-9]}")) {
            for (Path log : logs) {
                try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
                    if (lines.anyMatch(line -> line.contains(" user-added user=") || line.contains(" login user="))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static Survey.Gauge gauge(Steps steps, String step) {
        return (done, total) -> steps.show(step, done, total);
    }
}
