package dev.lanner.core.error;

/** Makes text fit for an error. What a sender or a library wrote must not forge a line of a log, or steer a terminal. */
public final class OneLine {
    private static final int FOREIGN_LENGTH_MAX = 400;

    private OneLine() {}

    /** The text with its unprintable characters escaped. */
    public static String of(String text) {
        var line = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            if (isUnprintable(character)) {
                line.append(escaped(character));
            } else {
                line.appendCodePoint(character);
            }
        });
        return line.toString();
    }

    /** The same for a library's words, which may have several lines and repeat any amount of their input. */
    public static String shortened(String text) {
        String start = text.substring(0, Math.min(text.length(), FOREIGN_LENGTH_MAX + 1));
        String line = of(start.replaceAll("\\R\\s*", " "));
        return Math.max(text.length(), line.length()) > FOREIGN_LENGTH_MAX
                ? line.substring(0, Math.min(line.length(), FOREIGN_LENGTH_MAX)) + "..."
                : line;
    }

    /** Whether this is a control character, a line break, or half of a surrogate pair. */
    public static boolean isUnprintable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                true;
            default -> false;
        };
    }

    public static String escaped(int codePoint) {
        return "\\u%04x".formatted(codePoint);
    }
}
