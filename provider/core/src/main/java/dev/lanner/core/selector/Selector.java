package dev.lanner.core.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** Whole numbers below this are exact in every numeric type, so equal ones have equal keys. */
    private static final long EXACT_BELOW = 1 << 24;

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

    /** Says that every match has a property with this value, as {@link #keyOf} gives it. */
    public record Equality(String property, Object key) {}

    private final String text;
    private final Expression condition;
    private final @Nullable Pin pin;
    private final @Nullable Equality equality;

    private Selector(String text, Expression condition) {
        this.text = text;
        this.condition = condition;
        this.pin = firstOf(condition, Selector::pinOf);
        this.equality = firstOf(condition, Selector::equalityOf);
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

    public @Nullable Equality equality() {
        return equality;
    }

    /** Numbers of different types that compare as equal get one key. Adding zero turns -0.0 into 0.0. */
    public static Object keyOf(Object value) {
        return value instanceof Number number ? (Object) (number.doubleValue() + 0.0) : value;
    }

    public @Nullable Pin pin() {
        return pin;
    }

    @Override
    public String toString() {
        return text;
    }

    /** The first thing that the reader makes of an equation which every match must satisfy. */
    private static <T> @Nullable T firstOf(Expression condition, EquationReader<T> reader) {
        if (condition instanceof Condition.Junction junction && junction.and()) {
            for (Expression conjunct : junction.operands()) {
                T found = firstOf(conjunct, reader);
                if (found != null) {
                    return found;
                }
            }
        } else if (condition instanceof Comparison equation && equation.operator() == Comparison.Operator.EQUAL) {
            T found = reader.read(equation.left(), equation.right());
            return found != null ? found : reader.read(equation.right(), equation.left());
        }
        return null;
    }

    private interface EquationReader<T> {
        @Nullable
        T read(Expression name, Expression value);
    }

    private static @Nullable Equality equalityOf(Expression name, Expression value) {
        if (name instanceof Property property && value instanceof Literal literal) {
            Object constant = literal.value();
            boolean exact = (constant instanceof Long || constant instanceof Integer)
                    && Math.abs(((Number) constant).doubleValue()) < EXACT_BELOW;
            if (constant != null && (exact || constant instanceof String)) {
                return new Equality(new String(property.nameUtf8(), UTF_8), keyOf(constant));
            }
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
