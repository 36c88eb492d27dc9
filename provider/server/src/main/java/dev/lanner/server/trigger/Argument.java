package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Notation;
import dev.lanner.operations.Section;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text from the file, or a placeholder such as <code>{label}</code> for one value of the message. The two never mix, so a
 * message cannot change the meaning of what the file says.
 *
 * @param field null for text from the file
 */
record Argument(String text, @Nullable Field field) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([A-Za-z][\\w-]*|property:[^{}]+)}");
    private static final String PROPERTY = "property:";
    private static final Map<String, Field> FIELDS = Map.ofEntries(
            entry("id", firing -> firing.view().id()),
            entry("lookup-id", firing -> firing.message().queued().ref().lookupId()),
            entry("label", property(PropertyNames.LABEL)),
            entry("body", Argument::body),
            entry("body-base64", firing -> Base64.getEncoder().encodeToString(Bodies.bytes(firing.message()))),
            entry("priority", firing -> firing.view().priority()),
            entry("correlation-id", Argument::correlationId),
            entry(
                    "app-specific",
                    firing -> Objects.requireNonNullElse(
                            property(PropertyNames.APP_SPECIFIC).of(firing), 0)),
            entry("sent", firing -> Instant.ofEpochMilli(firing.view().timestamp())),
            entry(
                    "arrived",
                    firing -> Instant.ofEpochMilli(
                            firing.message().queued().arrival().atMillis())),
            entry("source-machine", firing -> firing.view().id().manager()),
            entry("reply-to", firing -> firing.view().replyTo()),
            entry("admin-queue", property(PropertyNames.ADMIN_QUEUE)),
            entry("queue", firing -> firing.trigger().queue),
            entry(
                    "format-name",
                    firing -> firing.client()
                            .admin()
                            .describe(firing.trigger().queue)
                            .formatName()),
            entry("trigger", firing -> firing.trigger().name));

    interface Field {
        @Nullable
        Object of(Firing firing) throws ActionFailure;
    }

    static List<Argument> readAll(Section rule) {
        return rule.texts("arguments").stream()
                .map(text -> read(rule, "arguments", text))
                .toList();
    }

    static Argument read(Section table, String key, String text) {
        if (text.startsWith("{{") && text.endsWith("}}")) {
            return new Argument(text.substring(1, text.length() - 1), null);
        }
        Matcher placeholder = PLACEHOLDER.matcher(text);
        if (placeholder.matches()) {
            Field field = named(placeholder.group(1));
            if (field == null) {
                throw table.error(
                        key,
                        "%s is not a placeholder.%s For the text itself, double its braces."
                                .formatted(
                                        Quoted.of(text),
                                        Notation.suggestion(placeholder.group(1), new TreeSet<>(FIELDS.keySet()))));
            }
            return new Argument(text, field);
        }
        placeholder
                .reset()
                .results()
                .filter(found -> named(found.group(1)) != null)
                .findFirst()
                .ifPresent(found -> {
                    throw table.error(
                            key,
                            "%s must be a whole value, but has other text around it."
                                    .formatted(Quoted.of(found.group())));
                });
        return new Argument(text, null);
    }

    boolean isFromMessage() {
        return field != null;
    }

    /** Empty for a value that the message lacks. */
    String valueFor(Firing firing) throws ActionFailure {
        return field == null ? text : Objects.toString(field.of(firing), "");
    }

    private static @Nullable Field named(String name) {
        return name.startsWith(PROPERTY) ? property(name.substring(PROPERTY.length())) : FIELDS.get(name);
    }

    private static Field property(String name) {
        return PropertyNames.PROVIDER_SET.contains(name)
                ? firing -> firing.message().queued().supplied(name)
                : firing -> firing.view().property(name.getBytes(UTF_8));
    }

    private static @Nullable String correlationId(Firing firing) {
        CorrelationId id = firing.view().correlationId();
        return id == null ? null : id.text();
    }

    private static @Nullable String body(Firing firing) throws ActionFailure {
        String text = Bodies.text(firing.message());
        if (text == null && firing.view().body() != null) {
            throw new ActionFailure("{body} needs a body that is text. Use {body-base64}, or read the body as input.");
        }
        return text;
    }
}
