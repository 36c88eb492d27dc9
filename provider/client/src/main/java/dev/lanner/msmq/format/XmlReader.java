package dev.lanner.msmq.format;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Makes values from the elements of one body. Each method starts on an element and ends on its end tag. */
final class XmlReader {
    private final XmlCursor in;
    private final XmlTypes known;

    XmlReader(XmlCursor in, XmlTypes known) {
        this.in = in;
        this.known = known;
    }

    @Nullable
    Object element(Type declared, String itemName) throws XMLStreamException {
        String nil = in.schemaAttribute("nil");
        if (nil.equals("true") || nil.equals("1")) {
            if (JavaTypes.raw(declared).isPrimitive()) {
                throw new Misfit("found nil, which no " + declared + " can hold. Use the wrapper class.");
            }
            in.skip();
            return null;
        }
        String marked = in.schemaAttribute("type");
        String typeName = marked.substring(marked.indexOf(':') + 1);
        Class<?> expected = JavaTypes.raw(declared);
        if (typeName.isEmpty() || XmlValue.of(expected) != null || JavaTypes.isList(expected)) {
            return content(declared, itemName);
        }
        Class<?> actual = known.named(typeName, expected);
        if (actual == null) {
            throw new Misfit(
                    "xsi:type names %s, which is no declared kind of %s. Add its class to the formatter's target types."
                            .formatted(Quoted.of(typeName), expected.getSimpleName()));
        }
        Object value = content(actual, "");
        return JavaTypes.isList(actual) ? new ArrayList<>(JavaTypes.items(value)) : value;
    }

    private Object content(Type type, String itemName) throws XMLStreamException {
        Class<?> raw = JavaTypes.raw(type);
        if (XmlValue.of(raw) != null || raw.isEnum() || JavaTypes.isFlags(type)) {
            return simple(in.text(), type);
        }
        if (JavaTypes.isList(raw)) {
            return list(type, itemName);
        }
        if (raw == Object.class || (Modifier.isAbstract(raw.getModifiers()) && !JavaTypes.isJdks(raw))) {
            throw new Misfit(
                    "no xsi:type says which kind of " + raw.getSimpleName() + " this is. Declare a concrete class.");
        }
        return object(XmlClass.of(raw));
    }

    private static Object simple(String text, Type type) {
        Class<?> raw = JavaTypes.raw(type);
        XmlValue simple = XmlValue.of(raw);
        if (simple != null) {
            return simple.parse(text);
        } else if (raw.isEnum()) {
            return constant(text.trim(), raw);
        } else if (JavaTypes.isFlags(type)) {
            List<@Nullable Object> flags = new ArrayList<>();
            Stream.of(text.split("\\s+"))
                    .filter(name -> !name.isEmpty())
                    .forEach(name -> flags.add(constant(name, JavaTypes.raw(JavaTypes.item(type)))));
            return JavaTypes.listOf(type, flags);
        }
        throw new Misfit("an attribute cannot hold " + raw.getTypeName() + ". Give the member a simple type.");
    }

    private static Object constant(String name, Class<?> type) {
        List<Object> constants = List.of(type.getEnumConstants());
        Object constant = XmlNames.find(name, constants, each -> XmlNames.ofConstant((Enum<?>) each, false));
        if (constant == null) {
            throw new Misfit(
                    "%s is none of %s. Add it to %s.".formatted(Quoted.of(name), constants, type.getSimpleName()));
        }
        return constant;
    }

    private Object list(Type type, String itemName) throws XMLStreamException {
        Type itemType = JavaTypes.item(type);
        String expected = itemName.isEmpty() ? XmlNames.ofType(itemType) : itemName;
        List<@Nullable Object> items = new ArrayList<>();
        while (in.nextChild()) {
            items.add(element(XmlNames.alike(in.name(), expected) ? itemType : otherItem(itemType, expected), ""));
        }
        return JavaTypes.listOf(type, items);
    }

    /** An item may be named for its subclass, or for a simple type that Java lacks, such as unsignedInt. */
    private Type otherItem(Type itemType, String expected) {
        Class<?> raw = JavaTypes.raw(itemType);
        if (XmlValue.of(raw) != null && XmlValue.named(in.name()) != null) {
            return itemType;
        }
        Class<?> named = known.named(in.name(), raw);
        if (named == null || JavaTypes.isList(named)) {
            throw new Misfit(
                    "expected an item named " + expected + ". Use @XmlMapping's item or repeated for this list.");
        }
        return named;
    }

    private Object object(XmlClass shape) throws XMLStreamException {
        shape.constructor();
        Map<XmlMember, @Nullable Object> values = new LinkedHashMap<>();
        Map<XmlMember, List<@Nullable Object>> repeated = new LinkedHashMap<>();
        shape.members().stream()
                .filter(XmlMember::isRepeated)
                .forEach(member -> repeated.put(member, new ArrayList<>()));
        in.attributes().forEach((name, text) -> {
            XmlMember member = XmlNames.find(name, shape.members(), XmlMember::name);
            if (member != null && member.mapping().attribute()) {
                values.put(member, simple(text, member.type()));
            } else if (member != null) {
                throw new Misfit(member + " arrived as an attribute. Mark it @XmlMapping(attribute = true).");
            }
        });
        while (in.nextChild()) {
            XmlMember member = XmlNames.find(in.name(), shape.members(), XmlMember::name);
            List<@Nullable Object> items = repeated.get(member);
            if (member == null) {
                in.skip();
            } else if (items != null) {
                items.add(element(JavaTypes.item(member.type()), ""));
            } else if (values.containsKey(member)) {
                throw new Misfit(member + " appears twice. If it is a list, mark it @XmlMapping(repeated = true).");
            } else {
                values.put(member, element(member.type(), member.mapping().item()));
            }
        }
        repeated.forEach((member, items) -> values.put(member, JavaTypes.listOf(member.type(), items)));
        return shape.create(values);
    }
}
