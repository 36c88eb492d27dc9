package dev.lanner.server.cli;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the commands' errors, which end by saying what became of the data or what to do. */
public final class Failures {
    private Failures() {}

    /** The cause has no full stop. */
    public static LannerException invalid(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ".");
    }

    public static LannerException advised(LannerException failure, String advice) {
        return new LannerException(failure.code(), failure.getMessage() + " " + advice, failure);
    }

    /** Does the work, and adds the advice to its failure. */
    public static <T> T advising(Supplier<T> work, String advice) {
        try {
            return work.get();
        } catch (LannerException failure) {
            throw advised(failure, advice);
        }
    }

    /** For what only adds to a command's output. Null if the user lacks the right to it. */
    public static <T> @Nullable T ifPermitted(Supplier<T> extra) {
        try {
            return extra.get();
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.ACCESS_DENIED) {
                throw failure;
            }
            return null;
        }
    }
}
