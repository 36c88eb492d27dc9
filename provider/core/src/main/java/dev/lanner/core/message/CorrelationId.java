package dev.lanner.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** What ties a reply to its request: any text, or any bytes. */
public sealed interface CorrelationId {
    /** A message id in any spelling becomes the form that JMS gives it. Other text stays as it is. */
    static CorrelationId inAnySpelling(String text) {
        MessageId id = MessageId.inAnySpelling(text);
        return new Text(id == null ? text : id.toString());
    }

    /** The text, which is what selectors see. Bytes read as {@code ID:} and their lower-case hex digits. */
    String text();

    /** The bytes, which the caller must not change. Text reads as its UTF-8. */
    byte[] bytes();

    /** What {@link MessageView#correlationTag} gives for a message with this correlation id. */
    default long tag() {
        byte[] utf8 = text().getBytes(UTF_8);
        return Tags.ofText(utf8, 0, utf8.length);
    }

    record Text(String text) implements CorrelationId {
        @Override
        public byte[] bytes() {
            return Utf8.encode(text);
        }
    }

    record Bytes(byte[] bytes) implements CorrelationId {
        @Override
        public String text() {
            return "ID:" + HexFormat.of().formatHex(bytes);
        }
    }
}
