package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchMessage;
import dev.lanner.core.wire.BranchStatus;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows XA branches to people and to scripts. */
final class BranchFormat {
    private static final int TEXT_SHOWN = 200;

    private BranchFormat() {}

    /** Eight digits that stand for the id. They are a hash, because one coordinator's ids all start alike. */
    static String key(BranchId id) {
        long hash = UUID.nameUUIDFromBytes(id.toString().getBytes(UTF_8)).getLeastSignificantBits();
        return HexFormat.of().toHexDigits((int) hash);
    }

    static Map<String, Object> fields(BranchStatus branch) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("key", key(branch.id()));
        fields.put("id", branch.id().toString());
        fields.put("state", state(branch));
        fields.put("ageMillis", branch.ageMillis());
        fields.put("coordinator", Coordinators.of(branch.id()));
        fields.put("sends", branch.sends());
        fields.put("receives", branch.receives());
        return fields;
    }

    static String table(List<BranchStatus> branches) {
        String row = "%-8s  %-15s %8s %6s %8s  %s";
        Stream<String> rows = branches.stream()
                .map(branch -> row.formatted(
                        key(branch.id()),
                        state(branch),
                        age(branch),
                        branch.sends(),
                        branch.receives(),
                        Coordinators.of(branch.id())));
        return Stream.concat(Stream.of(row.formatted("KEY", "STATE", "AGE", "SENDS", "RECEIVES", "COORDINATOR")), rows)
                .collect(Collectors.joining("\n"));
    }

    static String details(BranchStatus branch) {
        return """
                Key          %s
                Id           %s
                State        %s
                Age          %s
                Coordinator  %s
                Messages     %d sent, %d received""".formatted(
                        key(branch.id()),
                        branch.id(),
                        state(branch),
                        age(branch),
                        Coordinators.of(branch.id()),
                        branch.sends(),
                        branch.receives());
    }

    static Map<String, Object> fields(BranchMessage message) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("action", message.sent() ? "send" : "receive");
        if (!message.queue().isEmpty()) {
            fields.put("queue", message.queue());
        }
        fields.put("bytes", message.bytes());
        byte[] head = message.message().head();
        if (head.length == 0) {
            fields.put("damaged", true);
            return fields;
        }
        MessageView view = MessageView.of(head);
        fields.put("id", view.id().toString());
        CorrelationId correlationId = view.correlationId();
        if (correlationId != null) {
            fields.put("correlationId", correlationId.text());
        }
        fields.put("bodyType", view.bodyType().name().toLowerCase(Locale.ROOT));
        if (view.bodyType() == BodyType.TEXT) {
            String text = new String(head, view.bodyOffset(), head.length - view.bodyOffset(), UTF_8);
            int shown = Math.min(TEXT_SHOWN, text.codePointCount(0, text.length()));
            fields.put("textStart", text.substring(0, text.offsetByCodePoints(0, shown)));
        }
        return fields;
    }

    static String line(BranchMessage message) {
        Map<String, Object> fields = fields(message);
        return "%s %s: %s, %d bytes%s%s"
                .formatted(
                        message.sent() ? "Sends to" : "Receives from",
                        message.queue().isEmpty() ? "a deleted queue" : Quoted.of(message.queue()),
                        fields.getOrDefault("id", "a damaged message"),
                        message.bytes(),
                        fields.get("correlationId") instanceof String id ? ", correlation id " + Quoted.of(id) : "",
                        fields.get("textStart") instanceof String text ? ", text " + Quoted.of(text) : "");
    }

    private static String state(BranchStatus branch) {
        return branch.state().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String age(BranchStatus branch) {
        Duration age = Duration.ofMillis(branch.ageMillis());
        if (age.toDays() > 0) {
            return age.toDays() + "d " + age.toHoursPart() + "h";
        }
        if (age.toHours() > 0) {
            return age.toHours() + "h " + age.toMinutesPart() + "m";
        }
        return (age.toMinutes() > 0 ? age.toMinutes() + "m " : "") + age.toSecondsPart() + "s";
    }
}
