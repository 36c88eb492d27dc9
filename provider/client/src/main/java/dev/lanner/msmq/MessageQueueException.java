package dev.lanner.msmq;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A refusal, a failure or a timeout, with MSMQ's error code.
 *
 * <pre>{@code
 * try {
 *     process(queue.receive(Duration.ofSeconds(5)));
 * } catch (MessageQueueException e) {
 *     if (e.getMessageQueueErrorCode() != MessageQueueErrorCode.IO_TIMEOUT) {
 *         throw e;
 *     }
 * }
 * }</pre>
 */
public final class MessageQueueException extends RuntimeException {
    private final MessageQueueErrorCode code;

    MessageQueueException(MessageQueueErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    MessageQueueException(MessageQueueErrorCode code, @Nullable String message, Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    static MessageQueueException of(LannerException failure) {
        return new MessageQueueException(MessageQueueErrorCode.of(failure.code()), failure.getMessage(), failure);
    }

    /** Runs work of the client, and gives its failure MSMQ's code. */
    static <T extends @Nullable Object> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (LannerException failure) {
            throw of(failure);
        }
    }

    static <T> T required(@Nullable T argument, String what) {
        if (argument == null) {
            throw new MessageQueueException(MessageQueueErrorCode.INVALID_PARAMETER, "The " + what + " is null.");
        }
        return argument;
    }

    public MessageQueueErrorCode getMessageQueueErrorCode() {
        return code;
    }

    /** The code's HRESULT. */
    public int getErrorCode() {
        return code.value();
    }

    /**
     * Whether the call may have taken effect, because the queue manager did not answer it. Repeating such a send or
     * commit could make a second copy. The code is then {@code GENERIC}, since MSMQ has none for this.
     */
    public boolean isOutcomeUnknown() {
        return getCause() instanceof LannerException failure && failure.code() == ErrorCode.OUTCOME_UNKNOWN;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // A trace shows the code, and the message stays a plain sentence.
    public String toString() {
        return "%s: %s (0x%08X): %s".formatted(getClass().getName(), code, code.value(), getMessage());
    }
}
