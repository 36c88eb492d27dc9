package dev.lanner.core.selector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The pattern of a LIKE. Matching takes at most the text's length times the pattern's, and no stack. */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int ANY_RUN = -2;
    private static final int ANY_ONE = -3;

    /** Code points, and the two wildcards. */
    private final int[] pattern;

    private LikePattern(int[] pattern) {
        this.pattern = pattern;
    }

    /** Returns null if the pattern ends in an escape character with nothing to escape. */
    static @Nullable LikePattern compile(String text, int escape) {
        int[] pattern = new int[text.length()];
        int length = 0;
        boolean escaped = false;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (escaped) {
                pattern[length++] = character;
                escaped = false;
            } else if (character == escape) {
                escaped = true;
            } else {
                pattern[length++] = character == '%' ? ANY_RUN : character == '_' ? ANY_ONE : character;
            }
        }
        return escaped ? null : new LikePattern(Arrays.copyOf(pattern, length));
    }

    /** On a mismatch only the latest % takes more text: whatever an earlier one could take, it can take too. */
    boolean matches(String text) {
        int next = 0;
        int afterRun = -1;
        int runEnd = 0;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            if (next < pattern.length && pattern[next] == ANY_RUN) {
                afterRun = ++next;
                runEnd = at;
            } else if (next < pattern.length && (pattern[next] == character || pattern[next] == ANY_ONE)) {
                next++;
                at += Character.charCount(character);
            } else if (afterRun >= 0) {
                runEnd += Character.charCount(text.codePointAt(runEnd));
                at = runEnd;
                next = afterRun;
            } else {
                return false;
            }
        }
        while (next < pattern.length && pattern[next] == ANY_RUN) {
            next++;
        }
        return next == pattern.length;
    }
}
