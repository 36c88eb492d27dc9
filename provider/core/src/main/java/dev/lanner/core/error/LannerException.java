package dev.lanner.core.error;

import org.jspecify.annotations.Nullable;

/** A refusal or failure. Its message is one line: what failed, the numbers, what became of the data, what to do. */
public final class LannerException extends RuntimeException {
    private final ErrorCode code;

    public LannerException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public LannerException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(OneLine.of(message), cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
