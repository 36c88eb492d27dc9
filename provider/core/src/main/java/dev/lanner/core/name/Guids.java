package dev.lanner.core.name;

import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GUIDs as text. {@link UUID#fromString} alone would pad one that has lost a digit. */
public final class Guids {
    static final String FORM = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    public static final Pattern PATTERN = Pattern.compile(FORM);

    private Guids() {}

    /** Null unless the text is 8-4-4-4-12 hex digits. */
    public static @Nullable UUID parse(String text) {
        return PATTERN.matcher(text).matches() ? UUID.fromString(text) : null;
    }
}
