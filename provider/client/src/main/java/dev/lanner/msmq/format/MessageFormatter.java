package dev.lanner.msmq.format;

import org.jspecify.annotations.Nullable;

/**
 * Turns a value into a message body and back, like .NET's {@code IMessageFormatter}.
 *
 * <pre>{@code
 * MessageFormatter formatter = new XmlMessageFormatter(Order.class);
 * FormattedBody body = formatter.write(new Order(7, "Oslo"));
 * Order order = formatter.read(body, Order.class);
 * }</pre>
 */
public interface MessageFormatter {
    /**
     * Encodes a value.
     *
     * @throws BodyFormatException if this format cannot hold it
     */
    FormattedBody write(@Nullable Object value);

    /** Whether the body looks like one of this formatter's. Reading it can still fail if it is damaged. */
    boolean canRead(FormattedBody body);

    /**
     * Decodes a body, and leaves its bytes as they are.
     *
     * @param type the class wanted, or {@code Object.class} for whichever of this formatter's types the body holds
     * @throws BodyFormatException if the body is damaged, or holds something else
     */
    <T> @Nullable T read(FormattedBody body, Class<T> type);
}
