package dev.lanner.msmq.format;

import org.jspecify.annotations.Nullable;

/** Says what became of the data, in the same words for every format. */
final class Failures {
    private Failures() {}

    static BodyFormatException unwritable(String reason) {
        return unwritable(reason, null);
    }

    static BodyFormatException unwritable(String reason, @Nullable Throwable cause) {
        return new BodyFormatException("No body was written: " + reason, cause);
    }

    static BodyFormatException unreadable(String reason) {
        return unreadable(reason, null);
    }

    static BodyFormatException unreadable(String reason, @Nullable Throwable cause) {
        return new BodyFormatException("The body was not decoded, and its bytes are unchanged: " + reason, cause);
    }

    /** A reason that does not know yet whether a body was being read or written, or at which place. */
    static final class Misfit extends RuntimeException {
        Misfit(String reason) {
            super(reason);
        }

        Misfit(String reason, @Nullable Throwable cause) {
            super(reason, cause);
        }

        String reason() {
            return String.valueOf(getMessage());
        }
    }
}
