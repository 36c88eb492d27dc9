package dev.lanner.operations;

import static java.util.Objects.requireNonNull;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.Utf8;
import dev.lanner.core.message.Values;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a {@link Draft}. Null bytes are no body, which differs from an empty one. */
record DraftBody(BodyType type, @Nullable ByteBuffer bytes) {
    static DraftBody of(Fields fields) {
        fields.atMostOneOf("body", "bodyBase64");
        BodyType type = type(fields);
        Object body = fields.get("body");
        byte[] raw = fields.bytes("bodyBase64");
        if (body == null && raw == null) {
            return new DraftBody(type, null);
        } else if (raw != null && type != BodyType.NONE) {
            return new DraftBody(type, ByteBuffer.wrap(raw));
        }
        Map<?, ?> types = fields.object("bodyTypes");
        return new DraftBody(
                type,
                switch (type) {
                    case TEXT -> ByteBuffer.wrap(Utf8.encode(requireNonNull(fields.text("body"))));
                    case MAP -> Values.encode(TypedValues.read("map entry", fields.object("body"), types));
                    case STREAM -> Values.encode(TypedValues.read("stream value", fields.list("body"), types));
                    case BYTES, OBJECT ->
                        throw Fields.invalid(
                                "A body of the type %s goes in 'bodyBase64'".formatted(Notation.word(type)));
                    case NONE -> throw Fields.invalid("The field 'bodyType' says none, but there is a body");
                });
    }

    /** An object or a list could be meant as JSON text, which a consumer reads in another way, so it has to say. */
    private static BodyType type(Fields fields) {
        String word = fields.text("bodyType");
        Object body = fields.get("body");
        if (word != null) {
            return Stream.of(BodyType.values())
                    .filter(type -> Notation.word(type).equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow(() ->
                            Fields.isNot(Fields.named("bodyType"), word, "text, bytes, map, stream, object or none"));
        } else if (body instanceof Map || body instanceof List) {
            throw Fields.invalid(
                    "The field 'body' is not text. To send JSON, put it in a string. For a %s message, add \"bodyType\":\"%1$s\""
                            .formatted(body instanceof Map ? "map" : "stream"));
        }
        return body != null ? BodyType.TEXT : fields.get("bodyBase64") != null ? BodyType.BYTES : BodyType.NONE;
    }
}
