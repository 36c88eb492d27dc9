package dev.lanner.web.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Draft;
import dev.lanner.operations.Texts;
import dev.lanner.web.access.HeaderText;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Refusal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.MimeTypes;
import org.jspecify.annotations.Nullable;

/**
 * A message whose body is the request's, and whose fields are in its query and its headers.
 *
 * @param given each field as text, in order of name
 */
record RawDraft(Map<String, String> given, BodyType type, Charset charset) {
    private static final String HEADER = "lanner-";

    /** Every HTTP call of a trigger has it, and it is no field of the new message. */
    private static final String TRIGGERS_HEADER = "lanner-message-id";

    private static final String PROPERTY = "property.";
    private static final Pattern TEXT_TYPE = Pattern.compile("(?i)(text/[^;]*|[^;]*[/+](json|xml))\\s*(;.*)?");
    private static final Pattern NUMBER_FIELD = Pattern.compile("priority|appSpecific|acknowledge|\\w*[Mm]illis\\w*");
    private static final Set<String> FLAG_FIELDS = Set.of("persistent", "journal", "deadLetter");
    private static final Pattern WORD_START = Pattern.compile("-(\\w)");

    /** A byte of another charset can become three, in each of a raw body's three copies. */
    private static final int MORE_COPIES_CONVERTED = 6;

    static RawDraft of(Call call) {
        Map<String, String> given = new TreeMap<>(call.query().others());
        for (String header : call.headerNames()) {
            String lower = header.toLowerCase(Locale.ROOT);
            if (lower.startsWith(HEADER) && !lower.equals(TRIGGERS_HEADER)) {
                String name = WORD_START
                        .matcher(lower.substring(HEADER.length()))
                        .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
                if (given.put(
                                name,
                                HeaderText.of(Objects.requireNonNull(call.header(header))
                                        .getBytes(ISO_8859_1)))
                        != null) {
                    throw Refusal.invalid("The field %s is given twice.".formatted(Quoted.of(name)));
                }
            }
        }
        String contentType = Objects.requireNonNullElse(call.header("Content-Type"), "");
        String inHeader = given.remove("bodyType");
        String asked = inHeader == null ? call.query().text("bodyType") : inHeader;
        if (asked != null && !asked.equals("text") && !asked.equals("bytes")) {
            throw Refusal.invalid("A raw body's type is text or bytes, not %s.".formatted(Quoted.of(asked)));
        }
        boolean text = asked == null ? TEXT_TYPE.matcher(contentType).matches() : asked.equals("text");
        return new RawDraft(given, text ? BodyType.TEXT : BodyType.BYTES, text ? charsetOf(contentType) : UTF_8);
    }

    /** Reads the body last, so that a wrong field is refused before a long upload. */
    Draft read(Call call) {
        Map<String, @Nullable Object> fields = new TreeMap<>();
        Map<String, Object> properties = new TreeMap<>();
        given.forEach((name, text) -> {
            if (name.startsWith(PROPERTY)) {
                properties.put(name.substring(PROPERTY.length()), text);
            } else if (name.startsWith("body") || name.startsWith("propert")) {
                throw Refusal.invalid(
                        "A raw message takes no field %s. Its body is the request's, and a property is given as property.NAME."
                                .formatted(Quoted.of(name)));
            } else {
                fields.put(name, typed(name, text));
            }
        });
        fields.put("properties", properties);
        TraceHeaders.addTo(fields, call);
        Draft draft = Draft.of(fields);
        byte[] body = call.body().raw(call.client().messageBytesMax());
        return draft.withBody(type, type == BodyType.TEXT ? inUtf8(body, call) : body);
    }

    /** The draft refuses text that should have been something else. */
    private static Object typed(String name, String text) {
        if (NUMBER_FIELD.matcher(name).matches() && text.matches("-?\\d{1,18}")) {
            long number = Long.parseLong(text);
            return number == (int) number ? (Object) (int) number : (Object) number;
        }
        return FLAG_FIELDS.contains(name) && (text.equals("true") || text.equals("false"))
                ? Boolean.valueOf(text)
                : text;
    }

    private byte[] inUtf8(byte[] body, Call call) {
        if (!Texts.isWellFormed(ByteBuffer.wrap(body), charset)) {
            throw Refusal.invalid(
                    "The body is not text in %s, so nothing was sent. Name its charset in Content-Type, or add bodyType=bytes."
                            .formatted(charset));
        } else if (charset.equals(UTF_8)) {
            return body;
        }
        call.reserve((long) body.length * MORE_COPIES_CONVERTED);
        return new String(body, charset).getBytes(UTF_8);
    }

    private static Charset charsetOf(String contentType) {
        String name = MimeTypes.getCharsetFromContentType(contentType);
        try {
            return name == null ? UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw Refusal.invalid(
                    "The charset %s is not known, so nothing was sent.".formatted(Quoted.of(String.valueOf(name))));
        }
    }
}
