package dev.lanner.msmq.format;

import dev.lanner.msmq.format.Failures.Misfit;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a class or record that XML holds, in .NET's order, and how to make an instance from them. */
final class XmlClass {
    private static final ClassValue<XmlClass> CACHE = new ClassValue<>() {
        @Override
        protected XmlClass computeValue(Class<?> type) {
            return new XmlClass(type);
        }
    };

    private final Class<?> type;
    private final List<XmlMember> members = new ArrayList<>();

    private XmlClass(Class<?> type) {
        this.type = type;
        if (type.isRecord()) {
            for (RecordComponent part : type.getRecordComponents()) {
                members.add(new XmlMember(
                        part.getName(), part.getGenericType(), XmlNames.mapping(part), part.getAccessor(), null));
            }
        } else {
            addMembers(type);
        }
    }

    static XmlClass of(Class<?> type) {
        return CACHE.get(type);
    }

    List<XmlMember> members() {
        return members;
    }

    /** Also refuses a class that could be written but not read back. */
    Constructor<?> constructor() {
        if (JavaTypes.isJdks(type) || type == Unsigned.class) {
            throw new Misfit("XML bodies have no form for " + type.getName()
                    + ". Use a number, a string or records of your own, or use JsonMessageFormatter.");
        }
        if (type.isRecord()) {
            return JavaTypes.constructor(
                    type,
                    members.stream().map(member -> JavaTypes.raw(member.type())).toArray(Class<?>[]::new));
        }
        if (members.isEmpty() && Stream.of(type.getDeclaredFields()).anyMatch(XmlClass::isState)) {
            throw new Misfit(type.getName() + " has no public field, and no getter with a setter, so its data would be"
                    + " lost. Add those, or make it a record.");
        }
        return JavaTypes.constructor(type);
    }

    /** A member with no value keeps what the constructor gave it. In a record that is null, zero or false. */
    Object create(Map<XmlMember, @Nullable Object> values) {
        if (type.isRecord()) {
            return JavaTypes.create(
                    constructor(),
                    members.stream()
                            .map(member -> values.containsKey(member)
                                    ? values.get(member)
                                    : zero(JavaTypes.raw(member.type())))
                            .toArray());
        }
        Object instance = JavaTypes.create(constructor());
        values.forEach((member, value) -> member.set(instance, value));
        return instance;
    }

    private static @Nullable Object zero(Class<?> type) {
        return Array.get(Array.newInstance(type, 1), 0);
    }

    private void addMembers(@Nullable Class<?> owner) {
        if (owner == null || JavaTypes.isJdks(owner)) {
            return;
        }
        addMembers(owner.getSuperclass());
        List<Field> fields = List.of(owner.getDeclaredFields());
        for (Field field : fields) {
            boolean settable = !Modifier.isFinal(field.getModifiers());
            if (isState(field)
                    && Modifier.isPublic(field.getModifiers())
                    && (settable || Collection.class.isAssignableFrom(field.getType()))) {
                add(new XmlMember(
                        field.getName(),
                        field.getGenericType(),
                        XmlNames.mapping(field),
                        field,
                        settable ? field : null));
            }
        }
        // Reflection lists methods in no fixed order, so properties follow their fields.
        List<String> order = fields.stream()
                .map(field -> XmlNames.capitalized(field.getName()))
                .toList();
        Stream.of(owner.getDeclaredMethods())
                .filter(method -> !property(method).isEmpty())
                .sorted(Comparator.comparing(
                                (Method getter) -> order.indexOf(property(getter)), Integer::compareUnsigned)
                        .thenComparing(Method::getName))
                .forEach(getter -> {
                    int at = order.indexOf(property(getter));
                    addProperty(getter, at < 0 ? null : fields.get(at));
                });
    }

    private void addProperty(Method getter, @Nullable Field field) {
        String property = property(getter);
        Method setter = setter(property, getter.getReturnType());
        boolean fillable = field != null && Collection.class.isAssignableFrom(getter.getReturnType());
        if ((setter != null || fillable) && (field == null || isState(field))) {
            String name =
                    field != null ? field.getName() : Character.toLowerCase(property.charAt(0)) + property.substring(1);
            add(new XmlMember(
                    name, getter.getGenericReturnType(), XmlNames.mapping(getter, setter, field), getter, setter));
        }
    }

    /** An overridden getter, or a getter for a public field, is the same member again. */
    private void add(XmlMember member) {
        if (members.stream().noneMatch(earlier -> earlier.name().equals(member.name()))) {
            members.add(member);
        }
    }

    private @Nullable Method setter(String property, Class<?> value) {
        try {
            return type.getMethod("set" + property, value);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    /** What follows "get" or "is" in the name of a public getter, and nothing for any other method. */
    private static String property(Method method) {
        int modifiers = method.getModifiers();
        if (!Modifier.isPublic(modifiers)
                || Modifier.isStatic(modifiers)
                || method.isBridge()
                || method.getParameterCount() > 0) {
            return "";
        }
        String name = method.getName();
        return name.startsWith("get") ? name.substring(3) : name.startsWith("is") ? name.substring(2) : "";
    }

    private static boolean isState(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && !Modifier.isTransient(field.getModifiers())
                && !field.isSynthetic();
    }
}
