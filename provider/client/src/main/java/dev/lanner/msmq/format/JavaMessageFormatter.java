package dev.lanner.msmq.format;

import dev.lanner.core.error.LannerException;
import dev.lanner.jms.message.AllowedClasses;
import dev.lanner.jms.message.Serialization;
import jakarta.jms.MessageFormatException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization, read behind the same allow-list and limits as a JMS {@code ObjectMessage}. The body type is 0.
 *
 * <pre>{@code
 * var formatter = new JavaMessageFormatter("com.acme.model.*");
 * Order order = formatter.read(formatter.write(new Order(7, "Oslo")), Order.class);
 * }</pre>
 */
public final class JavaMessageFormatter implements MessageFormatter {
    private static final short STREAM_MAGIC = (short) 0xACED;

    private final AllowedClasses allowed;

    /** Reads only the JDK's plain values and collections. */
    public JavaMessageFormatter() {
        this("");
    }

    /**
     * Reads more classes.
     *
     * @param allowedClasses patterns such as {@code com.acme.Order}, {@code com.acme.*} and {@code com.acme.**}, with
     *     commas between
     * @throws IllegalArgumentException if a pattern is none of these
     */
    public JavaMessageFormatter(String allowedClasses) {
        try {
            allowed = AllowedClasses.parse(allowedClasses, "the JavaMessageFormatter's constructor");
        } catch (LannerException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    @Override
    public FormattedBody write(@Nullable Object value) {
        if (value != null && !(value instanceof Serializable)) {
            throw Failures.unwritable(
                    value.getClass().getTypeName() + " is not Serializable. Make it so, or use another formatter.");
        }
        try {
            return new FormattedBody(
                    0, Serialization.write((Serializable) value).array());
        } catch (MessageFormatException e) {
            throw Failures.unwritable(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public boolean canRead(FormattedBody body) {
        return body.bytes().length >= Short.BYTES
                && ByteBuffer.wrap(body.bytes()).getShort() == STREAM_MAGIC;
    }

    @Override
    public <T> @Nullable T read(FormattedBody body, Class<T> type) {
        if (!canRead(body)) {
            throw Failures.unreadable("it is not a serialized Java object. Use the sender's formatter.");
        }
        try {
            return Values.as(Serialization.readReceived(ByteBuffer.wrap(body.bytes()), allowed), type);
        } catch (MessageFormatException e) {
            throw Failures.unreadable(String.valueOf(e.getMessage()), e);
        }
    }
}
