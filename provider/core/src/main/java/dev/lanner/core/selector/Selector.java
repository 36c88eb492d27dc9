package dev.lanner.core.selector;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.QueuedMessage;
import org.jspecify.annotations.Nullable;

/** A condition on the headers and properties of a message, in the syntax of Jakarta Messaging. */
public final class Selector {
    public static final int LENGTH_MAX = 32_768;

    /** How deep parentheses, NOT and signs may nest. It bounds the stack that parsing and matching need. */
    public static final int NESTING_MAX = 100;

    private static final Selector ALL = new Selector("", new Literal(true));

    /**
     * Says that every match has this value, so that an index can find them. A message with the value need not match.
     *
     * @param tag a {@link MessageView#idTag}, a {@link MessageView#correlationTag} or a lookup id
     */
    public record Pin(Field field, long tag) {}

    /** What a selector can pin. */
    public enum Field {
        MESSAGE_ID,
        CORRELATION_ID,
        LOOKUP_ID
    }

    private final String text;
    private final Expression condition;
    private final @Nullable Pin pin;

    private Selector(String text, Expression condition) {
        this.text = text;
        this.condition = condition;
        this.pin = pinOf(condition);
    }

    /** Blank text selects every message. Bad syntax throws {@link ErrorCode#INVALID_SELECTOR} with its position. */
    public static Selector parse(String text) {
        if (text.length() > LENGTH_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_SELECTOR,
                    "Invalid selector: it has " + text.length() + " characters, but the limit is " + LENGTH_MAX + ".");
        }
        return text.isBlank() ? ALL : new Selector(text, Parser.parse(text));
    }

    public static boolean isIdentifier(String name) {
        return Lexer.isIdentifier(name);
    }

    public boolean selectsAll() {
        return text.isEmpty();
    }

    /** Whether the condition is true, rather than false or unknown. Never throws on a validated message. */
    public boolean matches(QueuedMessage message) {
        return Boolean.TRUE.equals(condition.evaluate(new Candidate(MessageView.of(message.head()), message)));
    }

    public @Nullable Pin pin() {
        return pin;
    }

    @Override
    public String toString() {
        return text;
    }

    private static @Nullable Pin pinOf(Expression condition) {
        if (condition instanceof Condition.Junction junction && junction.and()) {
            for (Expression conjunct : junction.operands()) {
                Pin pin = pinOf(conjunct);
                if (pin != null) {
                    return pin;
                }
            }
        } else if (condition instanceof Comparison equality && equality.operator() == Comparison.Operator.EQUAL) {
            Pin pin = pinOf(equality.left(), equality.right());
            return pin != null ? pin : pinOf(equality.right(), equality.left());
        }
        return null;
    }

    private static @Nullable Pin pinOf(Expression header, Expression value) {
        if (header.equals(new Supplied(PropertyNames.LOOKUP_ID))
                && value instanceof Literal literal
                && (literal.value() instanceof Long || literal.value() instanceof Integer)) {
            return new Pin(Field.LOOKUP_ID, Math.max(1, ((Number) literal.value()).longValue()));
        }
        if (value instanceof Literal literal && literal.value() instanceof String text) {
            if (header == Header.CORRELATION_ID) {
                return new Pin(Field.CORRELATION_ID, new CorrelationId.Text(text).tag());
            }
            if (header == Header.MESSAGE_ID) {
                // Text that is no id matches nothing, so any tag is right for it.
                MessageId id = MessageId.parse(text);
                return new Pin(Field.MESSAGE_ID, id == null ? 1 : id.tag());
            }
        }
        return null;
    }
}
