package dev.lanner.operations;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Right;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Rights as people write them. */
public final class RightWords {
    private static final String ALL = "all";

    private RightWords() {}

    /** Refuses a right that means nothing on the target. {@code all} is every right that does. */
    public static Set<Right> parse(List<String> words, String target) {
        Set<Right> possible = Grant.possibleOn(target);
        Set<Right> rights = EnumSet.noneOf(Right.class);
        List<String> known = SecurityJson.words(EnumSet.allOf(Right.class));
        for (String given : words) {
            String word = given.strip().toLowerCase(Locale.ROOT);
            if (word.equals(ALL)) {
                rights.addAll(possible);
            } else if (!known.contains(word)) {
                throw invalid("There is no right %s.%s The rights are %s, or %s."
                        .formatted(Quoted.of(given), Notation.suggestion(word, known), String.join(", ", known), ALL));
            } else if (SecurityJson.words(possible).contains(word)) {
                rights.add(Right.valueOf(word.toUpperCase(Locale.ROOT)));
            } else {
                throw invalid("The right '%s' means nothing on %s, whose rights are %s."
                        .formatted(word, Quoted.of(target), text(possible)));
            }
        }
        return rights;
    }

    /** As {@code lanner grant} takes them. */
    public static String text(Set<Right> rights) {
        return String.join(",", SecurityJson.words(rights));
    }

    private static LannerException invalid(String message) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
