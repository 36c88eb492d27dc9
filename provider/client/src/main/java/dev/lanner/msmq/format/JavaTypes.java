package dev.lanner.msmq.format;

import dev.lanner.core.error.OneLine;
import dev.lanner.msmq.format.Failures.Misfit;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The reflection that XML needs: generic types, lists of any class, and calls into the application's classes. */
final class JavaTypes {
    private static final List<Supplier<Collection<@Nullable Object>>> COLLECTIONS =
            List.of(ArrayList::new, LinkedHashSet::new, TreeSet::new, ArrayDeque::new);

    interface Call {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    private JavaTypes() {}

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType generic) {
            return raw(generic.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return raw(array.getGenericComponentType()).arrayType();
        } else if (type instanceof WildcardType wildcard) {
            return raw(wildcard.getUpperBounds()[0]);
        } else if (type instanceof TypeVariable<?> variable) {
            return raw(variable.getBounds()[0]);
        }
        return (Class<?>) type;
    }

    static boolean isList(Class<?> type) {
        return (type.isArray() && type != byte[].class) || Collection.class.isAssignableFrom(type);
    }

    /** An EnumSet stands for a .NET enum with the Flags attribute. */
    static boolean isFlags(Type type) {
        return raw(type) == EnumSet.class && raw(item(type)).isEnum();
    }

    /** Whether this type says nothing that .NET could name: Object, Number, Serializable and the like. */
    static boolean isUntyped(Class<?> type) {
        return type == Object.class
                || (isJdks(type)
                        && Modifier.isAbstract(type.getModifiers())
                        && !isList(type)
                        && XmlValue.of(type) == null);
    }

    static boolean isJdks(Class<?> type) {
        return type.getName().startsWith("java.") || type.getName().startsWith("javax.");
    }

    static Type item(Type list) {
        if (list instanceof GenericArrayType array) {
            return array.getGenericComponentType();
        } else if (list instanceof ParameterizedType generic) {
            return generic.getActualTypeArguments()[0];
        } else if (list instanceof WildcardType wildcard) {
            return item(wildcard.getUpperBounds()[0]);
        }
        Class<?> raw = raw(list);
        if (raw.isArray()) {
            return raw.getComponentType();
        }
        return isJdks(raw) || raw.getSuperclass() == null ? Object.class : item(raw.getGenericSuperclass());
    }

    static Collection<?> items(Object list) {
        if (list instanceof Collection<?> collection) {
            return collection;
        }
        return IntStream.range(0, Array.getLength(list))
                .mapToObj(at -> Array.get(list, at))
                .toList();
    }

    static Object listOf(Type type, List<@Nullable Object> items) {
        Class<?> raw = raw(type);
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) {
                Array.set(array, at, items.get(at));
            }
            return array;
        }
        return filled(isFlags(type) ? noFlags(raw(item(type))) : emptyCollection(raw), items);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // isFlags found it to be an enum.
    private static Object noFlags(Class<?> constants) {
        return EnumSet.noneOf((Class) constants);
    }

    private static Object emptyCollection(Class<?> type) {
        for (var supplier : COLLECTIONS) {
            Object collection = supplier.get();
            if (type.isInstance(collection)) {
                return collection;
            }
        }
        return create(constructor(type));
    }

    /** Replaces what a collection holds. */
    @SuppressWarnings("unchecked") // The items were read as the collection's own item type.
    static Object filled(Object collection, Collection<?> items) {
        var target = (Collection<@Nullable Object>) collection;
        try {
            target.clear();
            target.addAll(items);
        } catch (RuntimeException e) {
            throw new Misfit(
                    collection.getClass().getName() + " refused the items with " + e + ". Use an ArrayList.", e);
        }
        if (target.size() != items.size()) {
            throw new Misfit("items repeat, and a set would lose them. Use a List.");
        }
        return target;
    }

    static @Nullable Field field(Class<?> type, String name) {
        try {
            return type.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            return null;
        }
    }

    static Constructor<?> constructor(Class<?> type, Class<?>... parameters) {
        try {
            return opened(type.getDeclaredConstructor(parameters));
        } catch (NoSuchMethodException e) {
            throw new Misfit(
                    type.getName() + " has no constructor without arguments. Add one, or make it a record."
                            + " A nested class must be static.",
                    e);
        }
    }

    static Object create(Constructor<?> constructor, @Nullable Object... arguments) {
        return Objects.requireNonNull(call(() -> constructor.newInstance(arguments)));
    }

    /** The class itself need not be public. If its module forbids this, the call will say so. */
    static <T extends AccessibleObject> T opened(T member) {
        member.trySetAccessible();
        return member;
    }

    static @Nullable Object call(Call call) {
        try {
            return call.run();
        } catch (InvocationTargetException e) {
            throw new Misfit(
                    "the class's own code threw " + OneLine.shortened(String.valueOf(e.getCause())), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new Misfit(e + ". Use a concrete class, in a package that is open to Lanner.", e);
        }
    }
}
