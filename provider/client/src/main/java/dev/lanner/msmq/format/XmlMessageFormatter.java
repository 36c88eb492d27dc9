package dev.lanner.msmq.format;

import dev.lanner.core.error.OneLine;
import dev.lanner.msmq.format.Failures.Misfit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * The XML that .NET's {@code XmlMessageFormatter} reads and writes, with body type 0: simple values, enums, records,
 * classes with public fields or getters and setters, lists and arrays.
 *
 * <pre>{@code
 * record Parcel(int weight, String city) {}
 *
 * var formatter = new XmlMessageFormatter(Parcel.class).withPascalCase(); // For C#'s Weight and City.
 * FormattedBody body = formatter.write(new Parcel(12, "Oslo"));
 * Parcel parcel = formatter.read(body, Parcel.class);
 * }</pre>
 *
 * <p>Reading accepts names in any letter case. .NET does not, and silently skips a member whose name differs, so write
 * for a C# class with {@link #withPascalCase()} or {@link XmlMapping}. DTDs are refused, and so is nesting beyond 100
 * elements.
 */
public final class XmlMessageFormatter implements MessageFormatter {
    static final int DEPTH_MAX = 100;

    private final List<Class<?>> targetTypes;
    private final XmlTypes known;
    private final boolean pascalCase;

    /**
     * Makes a formatter.
     *
     * @param targetTypes what a body may be when it is read as {@code Object}, and the subclasses that may stand in for
     *     a member's class. Those that a sealed class permits need not be listed
     */
    public XmlMessageFormatter(Class<?>... targetTypes) {
        this(List.of(targetTypes), false);
    }

    private XmlMessageFormatter(List<Class<?>> targetTypes, boolean pascalCase) {
        this.targetTypes = targetTypes;
        this.known = new XmlTypes(targetTypes);
        this.pascalCase = pascalCase;
    }

    /** A formatter that writes {@code unitPrice} as {@code UnitPrice} and {@code IN_TRANSIT} as {@code InTransit}. */
    public XmlMessageFormatter withPascalCase() {
        return new XmlMessageFormatter(targetTypes, true);
    }

    @Override
    public FormattedBody write(@Nullable Object value) {
        if (value == null) {
            throw Failures.unwritable("an XML body cannot be null. Give the message a value.");
        }
        Class<?> type = value instanceof Collection<?> items && JavaTypes.isJdks(items.getClass())
                ? itemClass(items).arrayType()
                : XmlWriter.classOf(value);
        return new FormattedBody(0, new XmlWriter(knownWith(type), pascalCase).write(value, type));
    }

    @Override
    public boolean canRead(FormattedBody body) {
        try {
            var in = new XmlCursor(body.bytes());
            return in.nextChild() && targetNamed(in.name()) != null;
        } catch (XMLStreamException | Misfit e) {
            return false;
        }
    }

    /** {@inheritDoc} A class that is asked for need not be a target type. */
    @Override
    public <T> @Nullable T read(FormattedBody body, Class<T> type) {
        try {
            var in = new XmlCursor(body.bytes());
            try {
                return Values.as(root(in, type), type);
            } catch (Misfit e) {
                throw Failures.unreadable("at " + in.place() + ", " + e.reason(), e.getCause());
            }
        } catch (XMLStreamException e) {
            String reason = OneLine.shortened(String.valueOf(e.getMessage()));
            throw Failures.unreadable("it is not well-formed XML. Check the sender's formatter. " + reason, e);
        }
    }

    private @Nullable Object root(XmlCursor in, Class<?> wanted) throws XMLStreamException {
        in.nextChild();
        XmlTypes types = knownWith(wanted);
        Class<?> type = wanted == Object.class ? targetNamed(in.name()) : classNamed(in.name(), wanted, types);
        if (type == null) {
            List<Class<?>> expected = wanted == Object.class ? targetTypes : List.of(wanted);
            throw new Misfit(
                    "the root element is none of the expected types %s. Add its class to the formatter's target types, or ask for it."
                            .formatted(expected.stream().map(XmlNames::ofType).toList()));
        }
        Object value = new XmlReader(in, types).element(type, "");
        in.nextChild(); // The parser refuses anything but comments after the root.
        boolean asCollection = type.isArray() && Collection.class.isAssignableFrom(wanted);
        return value != null && asCollection
                ? JavaTypes.listOf(wanted, new ArrayList<>(JavaTypes.items(value)))
                : value;
    }

    private @Nullable Class<?> targetNamed(String name) {
        Class<?> target = XmlNames.find(name, Set.copyOf(targetTypes), XmlNames::ofType);
        if (target != null) {
            return target;
        }
        XmlValue simple = XmlValue.named(name);
        Class<?> named = simple != null ? simple.type() : known.named(name, Object.class);
        boolean targeted = named != null
                && targetTypes.stream().anyMatch(each -> Values.boxed(each).isAssignableFrom(named));
        return targeted ? named : null;
    }

    private static @Nullable Class<?> classNamed(String name, Class<?> wanted, XmlTypes types) {
        XmlValue simple = XmlValue.named(name);
        if (XmlNames.alike(XmlNames.ofType(wanted), name)) {
            return wanted;
        } else if (simple != null) {
            return simple.type();
        }
        // An array of a simple type that Java lacks, such as ArrayOfUnsignedInt, is read as the next wider one.
        Class<?> named = types.named(name, JavaTypes.isList(wanted) ? Object.class : wanted);
        if (named == null || !JavaTypes.isList(wanted)) {
            return named;
        }
        boolean fits = named.isArray()
                && Values.boxed(JavaTypes.raw(JavaTypes.item(wanted))).isAssignableFrom(named.getComponentType());
        return !fits ? null : wanted.isArray() ? wanted : named;
    }

    private XmlTypes knownWith(Class<?> type) {
        if (type == Object.class || XmlValue.of(type) != null || known.contains(type)) {
            return known;
        }
        return new XmlTypes(Stream.concat(targetTypes.stream(), Stream.of(type)).toList());
    }

    /** A list does not know its item type at run time, so an array among the target types says it, or the items do. */
    private Class<?> itemClass(Collection<?> items) {
        List<Class<?>> classes = items.stream()
                .filter(Objects::nonNull)
                .<Class<?>>map(XmlWriter::classOf)
                .distinct()
                .toList();
        Predicate<Class<?>> holdsAll = type -> classes.stream().allMatch(type::isAssignableFrom);
        Stream<Class<?>> ofArrays = targetTypes.stream()
                .filter(type -> type.isArray() && JavaTypes.isList(type))
                .map(type -> Values.boxed(type.getComponentType()));
        Stream<Class<?>> ofItems =
                classes.size() == 1 ? classes.stream() : classes.isEmpty() ? Stream.empty() : targetTypes.stream();
        return Stream.concat(ofArrays, ofItems)
                .filter(holdsAll)
                .filter(type -> type != Unsigned.class)
                .findFirst()
                .orElse(Object.class);
    }
}
