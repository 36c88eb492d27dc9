package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.operations.Json;
import dev.lanner.operations.MessageJson;
import dev.lanner.operations.Section;
import java.util.Objects;

/** What a program reads on its standard input, or an HTTP request carries. */
enum Input {
    BODY,
    JSON,
    NONE;

    private static final String BYTES = "application/octet-stream";

    record Content(String mediaType, byte[] bytes) {}

    static Input read(Section rule) {
        return Objects.requireNonNullElse(rule.choice("input", values()), BODY);
    }

    Content of(WholeMessage message) {
        return switch (this) {
            case BODY -> body(message);
            case JSON -> json(MessageJson.of(message));
            case NONE -> new Content(BYTES, new byte[0]);
        };
    }

    private static Content body(WholeMessage message) {
        String text = Bodies.text(message);
        if (text != null) {
            return new Content("text/plain; charset=utf-8", text.getBytes(UTF_8));
        }
        BodyType type = MessageView.of(message.bytes()).bodyType();
        Object values = type == BodyType.MAP || type == BodyType.STREAM
                ? MessageJson.of(message).get("body")
                : null;
        return values == null ? new Content(BYTES, Bodies.bytes(message)) : json(values);
    }

    private static Content json(Object value) {
        return new Content("application/json", (Json.write(value) + "\n").getBytes(UTF_8));
    }
}
