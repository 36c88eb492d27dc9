package dev.lanner.msmq.format;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes that a body may name: those given, their members' classes, and the subclasses that sealed ones permit. */
final class XmlTypes {
    private final Set<Class<?>> classes = new LinkedHashSet<>();

    XmlTypes(Collection<Class<?>> declared) {
        declared.forEach(this::add);
    }

    private void add(Type type) {
        Class<?> raw = JavaTypes.raw(type);
        if (JavaTypes.isList(raw)) {
            Type item = JavaTypes.item(type);
            if (item != raw) {
                add(item);
            }
            return;
        }
        if (XmlValue.of(raw) == null && !JavaTypes.isUntyped(raw) && classes.add(raw) && !raw.isEnum()) {
            XmlClass.of(raw).members().forEach(member -> add(member.type()));
            if (raw.isSealed()) {
                Stream.of(raw.getPermittedSubclasses()).forEach(this::add);
            }
        }
        if (type instanceof ParameterizedType generic) {
            Stream.of(generic.getActualTypeArguments()).forEach(this::add);
        }
    }

    boolean contains(Class<?> type) {
        return classes.contains(type);
    }

    /** The class with this name that can stand where {@code declared} is expected. */
    @Nullable
    Class<?> named(String name, Class<?> declared) {
        Class<?> wanted = Values.boxed(declared);
        XmlValue simple = XmlValue.named(name);
        if (simple != null && wanted.isAssignableFrom(simple.type())) {
            return simple.type();
        }
        Class<?> own = XmlNames.find(
                name, classes.stream().filter(wanted::isAssignableFrom).toList(), XmlNames::ofType);
        return own != null || !wanted.isAssignableFrom(ArrayList.class) ? own : arrayNamed(name, 0);
    }

    /** The array class for a name such as ArrayOfString. */
    private @Nullable Class<?> arrayNamed(String name, int dimensions) {
        if (!name.startsWith(XmlNames.ARRAY_OF)
                || name.equals(XmlNames.ARRAY_OF)
                || dimensions == XmlMessageFormatter.DEPTH_MAX) {
            return null;
        }
        String item = name.substring(XmlNames.ARRAY_OF.length());
        Class<?> type = XmlNames.find(item, classes, XmlNames::ofType);
        if (type == null) {
            XmlValue simple = XmlValue.named(Character.toLowerCase(item.charAt(0)) + item.substring(1));
            simple = simple != null ? simple : XmlValue.named(item);
            type = simple != null
                    ? simple.type()
                    : XmlNames.alike(item, XmlNames.ANY_TYPE) ? Object.class : arrayNamed(item, dimensions + 1);
        }
        return type == null ? null : type.arrayType();
    }
}
