package dev.lanner.web.call;

import static java.util.Objects.requireNonNull;

import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Notation;
import dev.lanner.operations.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** A call's query parameters. One that is unknown or given twice is refused, since ignoring it could select too much. */
public final class Query {
    private final Map<String, Map<?, ?>> declared;
    private final Map<String, String> given = new LinkedHashMap<>();
    private final Section section;

    Query(@Nullable String query, Description.Operation operation) {
        declared = operation.query();
        if (query != null) {
            decode(query);
        }
        section = Section.of(given);
        if (declared.isEmpty() && !given.isEmpty() && !operation.takesAnyQuery()) {
            throw Refusal.invalid("This call takes no query parameters, but was given " + given.keySet() + ".");
        } else if (!operation.takesAnyQuery()) {
            section.only(declared.keySet());
        }
        given.keySet().stream().filter(declared::containsKey).forEach(this::check);
    }

    /** As it was given, or else its default. */
    public @Nullable String text(String name) {
        Map<?, ?> schema = schema(name);
        String text = given.get(name);
        if (text == null) {
            return (String) schema.get("default");
        } else if (schema.get("enum") instanceof List<?> choices && !choices.contains(text)) {
            throw section.error(name, "It must be one of %s, but is %s.".formatted(choices, Quoted.of(text)));
        }
        return text;
    }

    /** One that is left out and has no default is as large as can be. */
    public int number(String name) {
        Map<?, ?> schema = schema(name);
        Long number = section.number(name, bound(schema, "minimum", 0), bound(schema, "maximum", Integer.MAX_VALUE));
        return number == null ? bound(schema, "default", Integer.MAX_VALUE) : number.intValue();
    }

    public boolean flag(String name) {
        return Boolean.TRUE.equals(section.parsed(name, Notation::flag));
    }

    /** Those that the OpenAPI file does not name one by one. */
    public Map<String, String> others() {
        Map<String, String> others = new LinkedHashMap<>(given);
        others.keySet().removeAll(declared.keySet());
        return others;
    }

    /** Before the call begins, because it may first ask for a value when its work is done. */
    private void check(String name) {
        switch (String.valueOf(schema(name).get("type"))) {
            case "integer" -> number(name);
            case "boolean" -> flag(name);
            default -> text(name);
        }
    }

    private Map<?, ?> schema(String name) {
        return requireNonNull(declared.get(name), () -> name + " is not in openapi.json");
    }

    private void decode(String query) {
        try {
            UrlEncoded.decodeUtf8To(query, 0, query.length(), this::add, false, false, false);
        } catch (IllegalArgumentException malformed) {
            throw Refusal.invalid("The query is not percent-encoded UTF-8. Write a % as %25.");
        }
    }

    private void add(String name, String value) {
        if (given.put(name, value) != null) {
            throw Refusal.invalid("The parameter %s is given twice.".formatted(Quoted.of(name)));
        }
    }

    private static int bound(Map<?, ?> schema, String name, int otherwise) {
        return schema.get(name) instanceof Integer number ? number : otherwise;
    }
}
