package dev.lanner.core.name;

import dev.lanner.core.error.OneLine;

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
            if (OneLine.isUnprintable(character) || Character.getType(character) == Character.FORMAT) {
                shown.append(OneLine.escaped(character));
            } else {
                shown.appendCodePoint(character);
            }
            at += Character.charCount(character);
        }
        return shown.append(at < text.length() ? "...'" : "'").toString();
    }
}
