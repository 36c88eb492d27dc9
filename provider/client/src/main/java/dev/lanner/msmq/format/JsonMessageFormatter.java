package dev.lanner.msmq.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * JSON in UTF-8, with body type 0. Reading ignores the letter case of names, and skips unknown members.
 *
 * <pre>{@code
 * var formatter = new JsonMessageFormatter(Order.class);
 * FormattedBody body = formatter.write(new Order(7, "Oslo")); // {"id":7,"city":"Oslo"}
 * Order order = formatter.read(body, Order.class);
 * }</pre>
 *
 * <p>It needs {@code com.fasterxml.jackson.datatype:jackson-datatype-jsr310}, which brings the rest of Jackson 2. That
 * is in {@code lanner.jar}, but is an optional dependency of {@code lanner-client}. {@code lanner.rar} does not have it, and
 * cannot see the libraries of an application.
 */
public final class JsonMessageFormatter implements MessageFormatter {
    private final List<Class<?>> targetTypes;
    private final Jackson jackson;

    /**
     * Makes a formatter.
     *
     * @param targetTypes what a body may be when it is read as {@code Object}. JSON names no class, so of several, the
     *     body must have the members of just one. With none, it reads as maps, lists and values
     * @throws IllegalStateException if Jackson is not on the class path
     */
    public JsonMessageFormatter(Class<?>... targetTypes) {
        this(List.of(targetTypes), false);
    }

    private JsonMessageFormatter(List<Class<?>> targetTypes, boolean pascalCase) {
        this.targetTypes = targetTypes;
        try {
            jackson = Jackson.naming(pascalCase);
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "JsonMessageFormatter needs Jackson 2, which is missing or too old. Add the dependency"
                            + " com.fasterxml.jackson.datatype:jackson-datatype-jsr310, or use lanner.jar."
                            + " lanner.rar has no Jackson, and cannot see an application's. There, implement MessageFormatter with your own JSON library.",
                    e);
        }
    }

    /** A formatter that writes the member {@code unitPrice} as {@code UnitPrice}, as C# spells it. */
    public JsonMessageFormatter withPascalCase() {
        return new JsonMessageFormatter(targetTypes, true);
    }

    @Override
    public FormattedBody write(@Nullable Object value) {
        return new FormattedBody(0, jackson.write(value));
    }

    @Override
    public boolean canRead(FormattedBody body) {
        return jackson.startsAsJson(body.bytes());
    }

    @Override
    public <T> @Nullable T read(FormattedBody body, Class<T> type) {
        return Values.as(jackson.read(body.bytes(), type == Object.class ? targetOf(body) : type), type);
    }

    private Class<?> targetOf(FormattedBody body) {
        if (targetTypes.size() <= 1) {
            return targetTypes.isEmpty() ? Object.class : targetTypes.get(0);
        }
        List<Class<?>> fitting = targetTypes.stream()
                .filter(type -> jackson.fits(body.bytes(), type))
                .toList();
        if (fitting.size() != 1) {
            throw Failures.unreadable(
                    "JSON names no class, and this body fits %d of the target types %s. Ask for one class."
                            .formatted(
                                    fitting.size(),
                                    targetTypes.stream()
                                            .map(Class::getSimpleName)
                                            .toList()));
        }
        return fitting.get(0);
    }
}
