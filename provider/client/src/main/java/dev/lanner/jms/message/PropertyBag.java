package dev.lanner.jms.message;

import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Selector;
import jakarta.jms.MessageFormatException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The properties of a message or a producer, with Jakarta Messaging's rules for their names, types and conversions. */
public final class PropertyBag {
    private final Map<String, @Nullable Object> values;

    private final Unlisted unlisted;

    interface Unlisted {
        @Nullable
        Object get(String name);
    }

    public PropertyBag() {
        this(new LinkedHashMap<>(), name -> null);
    }

    /** @param unlisted gives properties that can be read by name, but that a copy of all properties should not pick up */
    PropertyBag(Map<String, @Nullable Object> values, Unlisted unlisted) {
        this.unlisted = unlisted;
        this.values = values;
    }

    /** The names as they are now, in the order in which they were first set. */
    public Set<String> names() {
        return values.isEmpty() ? Set.of() : Collections.unmodifiableSet(new LinkedHashSet<>(values.keySet()));
    }

    public boolean propertyExists(String name) {
        return values.containsKey(name) || get(name) != null;
    }

    public void clear() {
        values.clear();
    }

    public boolean getBooleanProperty(String name) throws MessageFormatException {
        return Conversions.asBoolean(get(name));
    }

    public byte getByteProperty(String name) throws MessageFormatException {
        return Conversions.asByte(get(name));
    }

    public short getShortProperty(String name) throws MessageFormatException {
        return Conversions.asShort(get(name));
    }

    public int getIntProperty(String name) throws MessageFormatException {
        return Conversions.asInt(get(name));
    }

    public long getLongProperty(String name) throws MessageFormatException {
        return Conversions.asLong(get(name));
    }

    public float getFloatProperty(String name) throws MessageFormatException {
        return Conversions.asFloat(get(name));
    }

    public double getDoubleProperty(String name) throws MessageFormatException {
        return Conversions.asDouble(get(name));
    }

    public @Nullable String getStringProperty(String name) throws MessageFormatException {
        return Conversions.asString(get(name));
    }

    public @Nullable Object getObjectProperty(String name) {
        return get(name);
    }

    public void setBooleanProperty(String name, boolean value) {
        put(name, value);
    }

    public void setByteProperty(String name, byte value) {
        put(name, value);
    }

    public void setShortProperty(String name, short value) {
        put(name, value);
    }

    public void setIntProperty(String name, int value) {
        put(name, value);
    }

    public void setLongProperty(String name, long value) {
        put(name, value);
    }

    public void setFloatProperty(String name, float value) {
        put(name, value);
    }

    public void setDoubleProperty(String name, double value) {
        put(name, value);
    }

    public void setStringProperty(String name, @Nullable String value) {
        put(name, value);
    }

    public void setObjectProperty(String name, @Nullable Object value) throws MessageFormatException {
        checkName(name);
        values.put(name, checkValue(name, value));
    }

    Map<String, @Nullable Object> values() {
        return values;
    }

    static @Nullable Object checkValue(String name, @Nullable Object value) throws MessageFormatException {
        if (value != null && !Conversions.isPropertyValue(value)) {
            throw new MessageFormatException("Property " + Quoted.of(name) + " cannot be a "
                    + value.getClass().getTypeName()
                    + ". Use a Boolean, Byte, Short, Integer, Long, Float, Double or String.");
        }
        return value;
    }

    private @Nullable Object get(@Nullable String name) {
        Object value = values.get(name);
        return value != null || name == null ? value : unlisted.get(name);
    }

    private void put(String name, @Nullable Object value) {
        checkName(name);
        values.put(name, value);
    }

    private static void checkName(@Nullable String name) {
        if (name == null || !Selector.isIdentifier(name)) {
            throw new IllegalArgumentException("A property cannot be named " + (name == null ? "null" : Quoted.of(name))
                    + ". Use a Java identifier that is not a word of the selector syntax, such as 'contentType'.");
        }
    }
}
