package dev.lanner.operations;

import dev.lanner.core.name.Quoted;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of properties, maps and streams in JSON, which has fewer types. A string, a boolean and an int stand for
 * themselves. Any other value has its type written beside it, under its name or its index.
 */
final class TypedValues {
    /** JavaScript, jq and many other readers would round a longer number. */
    private static final long EXACT_MAX = 1L << 53;

    private static final List<String> TYPES =
            List.of("string", "boolean", "byte", "short", "int", "long", "float", "double", "char", "bytes");

    private final Map<String, Object> types = new LinkedHashMap<>();

    /** The types that the values written so far need, or null if they need none. */
    @Nullable
    Map<String, Object> types() {
        return types.isEmpty() ? null : types;
    }

    Map<String, @Nullable Object> write(Map<String, @Nullable Object> values) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        values.forEach((name, value) -> json.put(name, write(name, value)));
        return json;
    }

    List<@Nullable Object> write(List<@Nullable Object> values) {
        List<@Nullable Object> json = new ArrayList<>();
        values.forEach(value -> json.add(write(Integer.toString(json.size()), value)));
        return json;
    }

    /** @param noun what an error calls one of the values */
    static Map<String, @Nullable Object> read(String noun, Map<?, ?> json, Map<?, ?> types) {
        for (Object name : types.keySet()) {
            if (!json.containsKey(name)) {
                throw Fields.invalid("A type is given for the %s %s, which is not there"
                        .formatted(noun, Quoted.of(String.valueOf(name))));
            }
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        json.forEach((name, value) -> values.put(name.toString(), read(noun, name.toString(), value, types.get(name))));
        return values;
    }

    static List<@Nullable Object> read(String noun, List<?> json, Map<?, ?> types) {
        Map<String, @Nullable Object> byIndex = new LinkedHashMap<>();
        json.forEach(value -> byIndex.put(Integer.toString(byIndex.size()), value));
        return new ArrayList<>(read(noun, byIndex, types).values());
    }

    private @Nullable Object write(String key, @Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Integer) {
            return value;
        } else if (value instanceof byte[] bytes) {
            types.put(key, "bytes");
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Character character) {
            types.put(key, "char");
            return character.toString();
        }
        types.put(key, value.getClass().getSimpleName().toLowerCase(Locale.ROOT));
        boolean exact = value instanceof Long whole
                ? whole >= -EXACT_MAX && whole <= EXACT_MAX
                : Double.isFinite(((Number) value).doubleValue());
        return exact ? value : value.toString();
    }

    private static @Nullable Object read(String noun, String key, @Nullable Object value, @Nullable Object type) {
        boolean plain = value instanceof String
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof Long;
        if (value == null || (type == null && plain)) {
            return value;
        }
        String what = "The %s %s".formatted(noun, Quoted.of(key));
        if (!plain && !(value instanceof Number)) {
            throw Fields.isNot(what, value, "text, a number, true, false or null");
        }
        String name = type != null ? type.toString() : value instanceof Double ? "double" : "long";
        if (!TYPES.contains(name)) {
            throw Fields.isNot(
                    "The type of the %s %s".formatted(noun, Quoted.of(key)),
                    type,
                    "one of " + String.join(", ", TYPES));
        }
        Object typed = name.equals("bytes") ? Fields.base64(what, value) : parse(name, value);
        if (typed == null) {
            throw Fields.isNot(what, value, "of the type " + name);
        }
        return typed;
    }

    /** Null if the value is not of the type, or does not fit in it. */
    private static @Nullable Object parse(String type, Object value) {
        String text = value.toString();
        try {
            Object parsed = switch (type) {
                case "byte" -> Byte.valueOf(text);
                case "short" -> Short.valueOf(text);
                case "int" -> Integer.valueOf(text);
                case "long" -> Long.valueOf(text);
                case "float" -> Float.valueOf(text);
                case "double" -> Double.valueOf(text);
                case "char" -> text.length() == 1 ? Character.valueOf(text.charAt(0)) : null;
                case "boolean" -> value instanceof Boolean ? value : null;
                default -> value instanceof String ? value : null;
            };
            boolean overflowed = value instanceof Number
                    && parsed instanceof Number number
                    && Double.isInfinite(number.doubleValue());
            return overflowed ? null : parsed;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
