package dev.lanner.manager.offline;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.queue.InDoubt;
import dev.lanner.manager.engine.queue.StoredMessage;
import dev.lanner.manager.engine.queue.StoredQueue;
import dev.lanner.manager.engine.security.StoredAccount;
import dev.lanner.manager.engine.transaction.StoredBranch;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.journal.Gap;
import dev.lanner.manager.store.journal.Segment;
import dev.lanner.manager.store.stopped.Survey;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lists a stopped journal: a line for each batch, each change and each finding. A line's first field is its {@code type}.
 * Its texts come from the store as they are, and none is a password or its hash.
 */
public final class Dump {
    private final boolean bodies;
    private final Consumer<Map<String, Object>> out;
    private final Map<Long, String> queuesByShelf = new HashMap<>();

    private Dump(boolean bodies, Consumer<Map<String, Object>> out) {
        this.bodies = bodies;
        this.out = out;
    }

    /**
     * Returns whether the journal is free of damage.
     *
     * @param bodies whether to give each body's bytes, as the field {@code body}
     * @param file the only one to list, or null for all
     */
    public static boolean list(Path folder, @Nullable String file, boolean bodies, Consumer<Map<String, Object>> out) {
        return Source.read(folder, source -> new Dump(bodies, out).run(source, file));
    }

    private boolean run(Source source, @Nullable String file) throws IOException {
        Predicate<Segment> wanted =
                segment -> file == null || segment.fileName().equals(file);
        if (file != null && source.survey.segments().stream().noneMatch(wanted)) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The journal has no file %s. Give a name such as %s."
                            .formatted(Quoted.of(file), Segment.fileName(1)));
        }
        List<Gap> gaps = new ArrayList<>();
        source.survey.scan(
                new Survey.Listener() {
                    @Override
                    public void batch(Segment segment, int offset, int payloadBytes) {
                        if (wanted.test(segment)) {
                            Map<String, Object> line = line("batch", "file", segment.fileName());
                            line.put("offset", offset);
                            line.put("bytes", payloadBytes);
                            out.accept(line);
                        }
                    }

                    @Override
                    public void change(Change change, Survey.Place place) {
                        if (wanted.test(place.segment())) {
                            out.accept(describe(change));
                        } else if (change instanceof Change.AddItem) {
                            describe(change); // For the names of queues.
                        }
                    }

                    @Override
                    public void gap(Gap gap) {
                        gaps.add(gap);
                        if (wanted.test(gap.segment())) {
                            show(Finding.of(gap));
                        }
                    }
                },
                (done, total) -> {});
        source.findings(List.of()).forEach(this::show);
        return source.findings(gaps).stream()
                .noneMatch(finding -> finding.kind().isDamage());
    }

    private void show(Finding finding) {
        Map<String, Object> line = line("finding", "kind", word(finding.kind()));
        line.put("text", finding.text());
        out.accept(line);
    }

    private Map<String, Object> describe(Change change) {
        if (change instanceof Change.AddBody body) {
            return describe(body);
        } else if (change instanceof Change.AddEntry added) {
            return describe(added.entry());
        } else if (change instanceof Change.AddItem item) {
            return describe(item);
        } else if (change instanceof Change.RemoveEntry removed) {
            return placed("remove-entry", removed.id(), removed.shelf(), removed.key());
        }
        return line(change instanceof Change.RemoveItem ? "remove-item" : "abandon-body", "id", change.id());
    }

    private Map<String, Object> describe(Change.AddBody body) {
        Map<String, Object> line = line("add-body", "id", body.id());
        line.put("bytes", body.bytes().length);
        MessageView head = Heads.of(body.bytes());
        if (head != null) {
            line.put("messageId", head.id().toString());
        }
        if (bodies) {
            int start = head == null ? 0 : head.bodyOffset();
            if (head != null) {
                line.put("bodyType", word(head.bodyType()));
            }
            line.put("body", Arrays.copyOfRange(body.bytes(), start, body.bytes().length));
        }
        return line;
    }

    private Map<String, Object> describe(Entry entry) {
        var message = new StoredMessage(entry);
        Map<String, Object> line = placed("add-entry", entry.id(), entry.shelf(), entry.key());
        line.put("bodies", Arrays.stream(entry.bodies()).boxed().toList());
        line.put("bytes", entry.bytes());
        if (message.arrivedMillis() != 0) {
            line.put("arrived", Instant.ofEpochMilli(message.arrivedMillis()).toString());
        }
        if (entry.shelf() == InDoubt.SHELF) {
            line.put("branchNumber", InDoubt.numberOf(entry));
        }
        if (message.attempts() > 0) {
            line.put("attempts", message.attempts());
        }
        if (message.reason() != Reason.NONE) {
            line.put("reason", message.reason().name());
        }
        if (!message.sender().isEmpty()) {
            line.put("sender", message.sender());
        }
        if (message.isExpress()) {
            line.put("express", true);
        }
        return line;
    }

    private Map<String, Object> describe(Change.AddItem item) {
        Map<String, Object> line = line("add-item", "id", item.id());
        Item.Kind kind = Items.kindOf(item.bytes());
        line.put("kind", kind == null ? "unknown" : word(kind));
        line.put("bytes", item.bytes().length);
        if (kind != null) {
            line.putAll(Items.subjectOf(kind, item.bytes()));
        }
        if (kind == Item.Kind.QUEUE) {
            StoredQueue queue = StoredQueue.read(Item.fieldsOf(item.bytes()));
            line.put("queue", queue.name().toString());
            line.put("shelf", queue.shelf());
            queuesByShelf.put(queue.shelf(), queue.name().toString());
            queuesByShelf.put(queue.shelf() + 1, queue.name().toString());
        } else if (kind == Item.Kind.ACCOUNT) {
            line.put("name", StoredAccount.read(Item.fieldsOf(item.bytes())).name());
        } else if (kind == Item.Kind.BRANCH) {
            StoredBranch branch = StoredBranch.read(Item.fieldsOf(item.bytes()));
            line.put("branchNumber", branch.number());
            line.put("state", word(branch.state()));
        }
        return line;
    }

    /** The key is a text, because it is too large for the numbers of many JSON readers. */
    private Map<String, Object> placed(String type, long id, long shelf, long key) {
        Map<String, Object> line = line(type, "id", id);
        String queue = queuesByShelf.get(shelf);
        if (queue != null) {
            line.put("queue", queue);
        }
        line.put("shelf", shelf);
        line.put("key", Long.toString(key));
        return line;
    }

    private static Map<String, Object> line(String type, String name, Object value) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("type", type);
        line.put(name, value);
        return line;
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
