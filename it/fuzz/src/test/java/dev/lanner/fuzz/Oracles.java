package dev.lanner.fuzz;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The checks that targets share. They format nothing unless they fail, because they run millions of times. */
final class Oracles {
    /** An error is read in a log or a terminal, so it must not repeat a large input. Jackson repeats 256 characters, each perhaps escaped. */
    private static final int ERROR_LENGTH_MAX = 2_000;

    private Oracles() {}

    /** What the parser gives, or null if it refuses with one short line and one of these codes. */
    static <T> T unlessRefused(Supplier<T> parser, ErrorCode... documented) {
        try {
            return parser.get();
        } catch (LannerException refusal) {
            if (!List.of(documented).contains(refusal.code())) {
                throw new AssertionError("The code " + refusal.code() + " is not documented here", refusal);
            }
            checkWording(refusal);
            return null;
        }
    }

    static void checkWording(Exception refusal) {
        String message = refusal.getMessage();
        if (message.isBlank()
                || message.length() > ERROR_LENGTH_MAX
                || message.chars().anyMatch(each -> each < ' ')) {
            throw new AssertionError("The error is not one short line", refusal);
        }
    }

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError(rule);
        }
    }

    static void same(Object found, Object expected) {
        if (!Objects.deepEquals(found, expected)) {
            throw new AssertionError("Found, and expected: " + Arrays.deepToString(new Object[] {found, expected}));
        }
    }
}
