package dev.lanner.operations;

import static dev.lanner.operations.Notation.word;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchMessage;
import dev.lanner.core.wire.BranchStatus;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** XA branches as scripts see them. */
public final class BranchJson {
    private static final int TEXT_SHOWN = 200;

    private BranchJson() {}

    /** Eight digits that stand for the id. They are a hash, because one coordinator's ids all start alike. */
    public static String key(BranchId id) {
        long hash = UUID.nameUUIDFromBytes(id.toString().getBytes(UTF_8)).getLeastSignificantBits();
        return HexFormat.of().toHexDigits((int) hash);
    }

    public static Map<String, Object> of(BranchStatus branch) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("key", key(branch.id()));
        fields.put("id", branch.id().toString());
        fields.put("state", word(branch.state()));
        if (branch.restored()) {
            fields.put("restored", true);
        }
        fields.put("ageMillis", branch.ageMillis());
        fields.put("coordinator", coordinator(branch.id()));
        fields.put("sends", branch.sends());
        fields.put("receives", branch.receives());
        return fields;
    }

    public static Map<String, Object> of(BranchMessage message) {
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
        fields.put("bodyType", word(view.bodyType()));
        if (view.bodyType() == BodyType.TEXT) {
            String text = new String(head, view.bodyOffset(), head.length - view.bodyOffset(), UTF_8);
            int shown = Math.min(TEXT_SHOWN, text.codePointCount(0, text.length()));
            fields.put("textStart", text.substring(0, text.offsetByCodePoints(0, shown)));
        }
        return fields;
    }

    /** Who coordinates it, as far as its id tells. */
    public static String coordinator(BranchId id) {
        return Coordinators.of(id);
    }
}
