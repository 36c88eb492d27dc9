package dev.lanner.msmq.format;

import org.jspecify.annotations.Nullable;

/**
 * A value could not be written as a body, or a body could not be read. The body's bytes are unchanged.
 *
 * <pre>{@code
 * try {
 *     process(formatter.read(body, Order.class));
 * } catch (BodyFormatException e) {
 *     setAside(body.bytes(), e.getMessage());
 * }
 * }</pre>
 */
public final class BodyFormatException extends RuntimeException {
    public BodyFormatException(String message) {
        super(message);
    }

    public BodyFormatException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
