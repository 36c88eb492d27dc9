package dev.lanner.server.store;

import dev.lanner.core.name.Quoted;
import dev.lanner.manager.offline.Finding;
import dev.lanner.manager.offline.QueueCount;
import dev.lanner.manager.offline.Salvage;
import dev.lanner.manager.offline.Verification;
import dev.lanner.operations.Notation;
import dev.lanner.server.cli.Table;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows what the store's tools have found, to people and to scripts. */
final class StoreFormat {
    private static final int FINDINGS_SHOWN = 20;
    private static final Pattern PLAIN = Pattern.compile("[\\w.:;$@-]+");

    private StoreFormat() {}

    static String text(Verification found) {
        List<String> lines = new ArrayList<>(sentences(found.findings()));
        if (!found.queues().isEmpty()) {
            lines.add(table(found.queues()));
        }
        lines.add("Files: %d. Batches: %d. Changes: %d.%s"
                .formatted(
                        found.files(),
                        found.batches(),
                        found.changes(),
                        found.indexCompared() ? " The index was compared with a recount." : ""));
        if (found.isSound()) {
            lines.add("The store in %s is sound.".formatted(found.folder()));
        } else if (found.findings().stream()
                .allMatch(each ->
                        each.kind() == Finding.Kind.WRONG_INDEX || !each.kind().isDamage())) {
            lines.add("The journal is sound, so nothing is lost. Delete the index, and the next start rebuilds it.");
        } else {
            lines.add(
                    "The store is damaged. Restore a backup, or save what can be read with 'lanner store salvage --data %s --to NEW-FOLDER'. Keep its index: salvage uses it."
                            .formatted(found.folder()));
        }
        return String.join("\n", lines);
    }

    static Map<String, Object> fields(Verification found) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("folder", found.folder().toString());
        fields.put("sound", found.isSound());
        fields.put("files", found.files());
        fields.put("batches", found.batches());
        fields.put("changes", found.changes());
        fields.put("indexCompared", found.indexCompared());
        fields.put("queues", found.queues().stream().map(StoreFormat::fields).toList());
        fields.put(
                "findings", found.findings().stream().map(StoreFormat::fields).toList());
        return fields;
    }

    static String text(Salvage.Result saved) {
        QueueCount total = QueueCount.total(saved.queues());
        List<String> lines = new ArrayList<>(sentences(saved.findings()));
        if (!saved.queues().isEmpty()) {
            lines.add(table(saved.queues()));
        }
        lines.add("Messages saved to %s: %d. They are flagged as redelivered."
                .formatted(saved.folder(), total.messages()));
        if (saved.lostList() != null) {
            lines.add("Messages whose bodies are lost: %d. They are listed in %s."
                    .formatted(total.lost(), saved.lostList()));
        }
        if (saved.exact()) {
            lines.add((saved.lostNothing() ? "Nothing is lost" : "Nothing else is lost")
                    + ", and no received message comes again.");
        } else {
            lines.add(
                    "No index tells what the lost records did. Messages that they sent are lost, and are not counted here."
                            + " Messages that they received, moved or purged may come again, and settings that they changed are as before.");
        }
        lines.addAll(saved.notes());
        lines.add("The original is unchanged. Start the new one with 'lanner server --data %s'."
                .formatted(saved.folder()));
        return String.join("\n", lines);
    }

    static Map<String, @Nullable Object> fields(Salvage.Result saved) {
        QueueCount total = QueueCount.total(saved.queues());
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("folder", saved.folder().toString());
        fields.put("messages", total.messages());
        fields.put("lost", total.lost());
        fields.put("exact", saved.exact());
        fields.put(
                "lostList", saved.lostList() == null ? null : saved.lostList().toString());
        fields.put("queues", saved.queues().stream().map(StoreFormat::fields).toList());
        fields.put(
                "findings", saved.findings().stream().map(StoreFormat::fields).toList());
        fields.put("notes", saved.notes());
        return fields;
    }

    /** One line of a dump. It is escaped even in a file, which someone will show on a terminal later. */
    static String text(Map<String, Object> line) {
        Object type = line.get("type");
        if ("finding".equals(type)) {
            return "! " + line.get("text");
        }
        var text = new StringBuilder("batch".equals(type) ? "" : "  ").append(type);
        line.forEach((name, value) -> {
            if (!name.equals("type")) {
                text.append(' ').append(name).append('=').append(shown(value));
            }
        });
        return text.toString();
    }

    /** One line of a dump, with its body in Base64. */
    static Map<String, Object> fields(Map<String, Object> line) {
        line.computeIfPresent("body", (name, bytes) -> Base64.getEncoder().encodeToString((byte[]) bytes));
        return line;
    }

    private static String shown(Object value) {
        if (value instanceof byte[] bytes) {
            return escaped(bytes);
        } else if (value instanceof String text) {
            return PLAIN.matcher(text).matches() ? text : Quoted.of(text);
        }
        return value.toString().replace(" ", "");
    }

    /** A part may end within a character, so every byte beyond ASCII is escaped too. */
    private static String escaped(byte[] bytes) {
        var text = new StringBuilder("'");
        for (byte each : bytes) {
            if (each >= ' ' && each <= '~' && each != '\\' && each != '\'') {
                text.append((char) each);
            } else {
                HexFormat.of().toHexDigits(text.append("\\x"), each);
            }
        }
        return text.append('\'').toString();
    }

    private static List<String> sentences(List<Finding> findings) {
        Stream<String> rest = findings.size() > FINDINGS_SHOWN
                ? Stream.of("With --json, all %d findings are shown.".formatted(findings.size()))
                : Stream.empty();
        return Stream.concat(findings.stream().limit(FINDINGS_SHOWN).map(Finding::text), rest)
                .toList();
    }

    private static String table(List<QueueCount> queues) {
        return Table.of(
                List.of("QUEUE", "MESSAGES", "BYTES", "LOST"),
                queues.stream().map(queue -> List.of(queue.queue(), queue.messages(), queue.bytes(), queue.lost())));
    }

    private static Map<String, Object> fields(QueueCount queue) {
        return new TreeMap<>(Map.of(
                "name", queue.queue(), "messages", queue.messages(), "bytes", queue.bytes(), "lost", queue.lost()));
    }

    private static Map<String, Object> fields(Finding finding) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("kind", Notation.word(finding.kind()));
        fields.put("damage", finding.kind().isDamage());
        fields.put("file", finding.file());
        fields.put("offset", finding.offset());
        fields.put("bytes", finding.bytes());
        fields.put("text", finding.text());
        return fields;
    }
}
