package dev.lanner.core.name;

/** Shows text from a user inside an error, which must stay one short line. */
public final class Quoted {
    private static final int CHARACTERS_MAX = 130;

    private Quoted() {}

    /** The text in single quotes, with invisible characters escaped and the end of a long text left out. */
    public static String of(String text) {
        StringBuilder shown = new StringBuilder("'");
        int at = 0;
        while (at < text.length() && shown.length() <= CHARACTERS_MAX) {
            int character = text.codePointAt(at);
            if (isUnprintable(character) || Character.getType(character) == Character.FORMAT) {
                shown.append("\\u%04x".formatted(character));
            } else {
                shown.appendCodePoint(character);
            }
            at += Character.charCount(character);
        }
        return shown.append(at < text.length() ? "...'" : "'").toString();
    }

    /** Whether this is a control character, a line break, or half of a surrogate pair. */
    static boolean isUnprintable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                true;
            default -> false;
        };
    }
}
