package dev.lanner.msmq.format;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * One field, property or record component.
 *
 * @param name as mapped, or else as declared
 * @param getter a field or a method
 * @param setter a field or a method, or null for a record component or a collection that is filled in place
 */
record XmlMember(
        String name,
        Type type,
        XmlMapping mapping,
        AccessibleObject getter,
        @Nullable AccessibleObject setter) {
    XmlMember {
        name = mapping.name().isEmpty() ? name : mapping.name();
        JavaTypes.opened(getter);
        if (setter != null) {
            JavaTypes.opened(setter);
        }
    }

    boolean isRepeated() {
        return mapping.repeated() && JavaTypes.isList(JavaTypes.raw(type));
    }

    @Nullable
    Object get(Object owner) {
        return JavaTypes.call(() -> getter instanceof Field field ? field.get(owner) : ((Method) getter).invoke(owner));
    }

    void set(Object owner, @Nullable Object value) {
        if (setter instanceof Method method) {
            JavaTypes.call(() -> method.invoke(owner, value));
        } else if (setter instanceof Field field) {
            JavaTypes.call(() -> {
                field.set(owner, value);
                return null;
            });
        } else if (value != null) {
            fill(owner, JavaTypes.items(value));
        }
    }

    private void fill(Object owner, Collection<?> items) {
        Object collection = get(owner);
        if (collection != null) {
            JavaTypes.filled(collection, items);
        }
        // A getter may hand out a copy, and then the items went nowhere.
        if (!(get(owner) instanceof Collection<?> kept && kept.size() == items.size())) {
            throw new Failures.Misfit("the collection " + name + " cannot be filled through its getter. Add a setter.");
        }
    }

    // The generated pair would hash the annotation, by reflection, for each element that is read.
    @Override
    public boolean equals(Object other) {
        return other instanceof XmlMember that && getter.equals(that.getter);
    }

    @Override
    public int hashCode() {
        return getter.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
