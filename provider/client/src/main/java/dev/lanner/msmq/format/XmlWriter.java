package dev.lanner.msmq.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** Writes one body, in the exact layout of .NET on Windows, which StAX cannot produce. */
final class XmlWriter {
    private static final String PREFIXES = " xmlns:xsi=\"%s\" xmlns:xsd=\"%s\""
            .formatted(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, XMLConstants.W3C_XML_SCHEMA_NS_URI);
    private static final String MICROSOFT_PREFIX = " xmlns:q1=\"http://microsoft.com/wsdl/types/\"";

    private final StringBuilder out = new StringBuilder("<?xml version=\"1.0\"?>");
    private final List<String> path = new ArrayList<>();
    private final XmlTypes known;
    private final boolean pascalCase;

    XmlWriter(XmlTypes known, boolean pascalCase) {
        this.known = known;
        this.pascalCase = pascalCase;
    }

    byte[] write(Object value, Class<?> type) {
        try {
            XmlValue simple = XmlValue.holding(value);
            open(simple != null ? simple.name() : XmlNames.ofType(type));
            if (simple == null && !type.isEnum()) {
                out.append(PREFIXES);
            }
            String namespace = XmlNames.mapping(type).namespace();
            if (!namespace.isEmpty()) {
                attribute("xmlns", namespace);
            }
            content(value, type, "");
            return out.toString().getBytes(UTF_8);
        } catch (Misfit e) {
            String place = path.isEmpty() ? "" : "at " + Quoted.of(String.join("/", path)) + ", ";
            throw Failures.unwritable(place + e.reason(), e.getCause());
        }
    }

    /** The class that a value counts as. An enum constant with a body has one of its own. */
    static Class<?> classOf(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    private void element(String name, @Nullable Object value, Type declared, String itemName) {
        open(name);
        if (value == null) {
            out.append(" xsi:nil=\"true\"");
            close(false);
        } else {
            content(value, markedType(value, declared), itemName);
        }
    }

    /** Adds xsi:type if the declared type does not say what the value is, and returns the type to write it as. */
    private Type markedType(Object value, Type declared) {
        Class<?> expected = Values.boxed(JavaTypes.raw(declared));
        Class<?> actual = classOf(value);
        XmlValue simple = XmlValue.holding(value);
        if (actual == expected || JavaTypes.isList(expected) || (simple != null && XmlValue.of(expected) != null)) {
            return declared;
        }
        if (simple != null) {
            out.append(simple.isMicrosofts() ? MICROSOFT_PREFIX : "");
            attribute("xsi:type", (simple.isMicrosofts() ? "q1:" : "xsd:") + simple.name());
            return actual;
        }
        if (!JavaTypes.isList(actual) && !known.contains(actual)) {
            if (!actual.isEnum()) {
                XmlClass.of(actual).constructor();
            }
            throw new Misfit("%s stands in for %s, but is not declared. Add it to the formatter's target types."
                    .formatted(actual.getName(), expected.getName()));
        }
        attribute("xsi:type", XmlNames.checked(XmlNames.ofType(actual)));
        return actual;
    }

    private void content(Object value, Type type, String itemName) {
        String text = simpleText(value, type);
        if (text != null) {
            text(text);
        } else if (JavaTypes.isList(value.getClass())) {
            Type item = JavaTypes.item(type);
            int start = out.append('>').length();
            items(itemName.isEmpty() ? XmlNames.ofType(item) : itemName, value, item);
            closeParent(start);
        } else {
            members(value);
        }
    }

    private @Nullable String simpleText(Object value, Type type) {
        XmlValue simple = XmlValue.holding(value);
        if (simple != null) {
            return simple.print(value);
        } else if (value instanceof Enum<?> constant) {
            return XmlNames.ofConstant(constant, pascalCase);
        } else if (JavaTypes.isFlags(type)) {
            return JavaTypes.items(value).stream()
                    .map(flag -> XmlNames.ofConstant((Enum<?>) flag, pascalCase))
                    .collect(Collectors.joining(" "));
        }
        return null;
    }

    private void items(String name, Object list, Type itemType) {
        for (Object item : JavaTypes.items(list)) {
            element(name, item, itemType, "");
        }
    }

    private void members(Object owner) {
        XmlClass shape = XmlClass.of(owner.getClass());
        shape.constructor();
        for (XmlMember member : shape.members()) {
            Object value = member.mapping().attribute() ? member.get(owner) : null;
            if (value != null) {
                String text = simpleText(value, member.type());
                if (text == null) {
                    throw new Misfit("the attribute " + member + " is not a simple value. Make it an element.");
                }
                attribute(XmlNames.checked(XmlNames.ofMember(member, pascalCase)), text);
            }
        }
        int start = out.append('>').length();
        for (XmlMember member : shape.members()) {
            Object value = member.mapping().attribute() ? null : member.get(owner);
            String name = XmlNames.ofMember(member, pascalCase);
            if (value != null && member.isRepeated()) {
                items(name, value, JavaTypes.item(member.type()));
            } else if (value != null) {
                element(name, value, member.type(), member.mapping().item());
            }
        }
        closeParent(start);
    }

    private void open(String name) {
        if (path.size() == XmlMessageFormatter.DEPTH_MAX) {
            throw new Misfit("the value nests more than " + XmlMessageFormatter.DEPTH_MAX
                    + " levels deep, or contains itself. Send a flatter value.");
        }
        newLine(path.size());
        out.append('<').append(XmlNames.checked(name));
        path.add(name);
    }

    private void text(String text) {
        if (!text.isEmpty()) {
            // Without this, .NET's reader drops text that is all white space.
            out.append(text.trim().isEmpty() ? " xml:space=\"preserve\">" : ">");
            escape(text, false);
        }
        close(!text.isEmpty());
    }

    private void closeParent(int childrenStart) {
        boolean hasChildren = out.length() > childrenStart;
        if (hasChildren) {
            newLine(path.size() - 1);
        } else {
            out.setLength(childrenStart - ">".length());
        }
        close(hasChildren);
    }

    private void close(boolean hasContent) {
        String name = path.remove(path.size() - 1);
        out.append(hasContent ? "</" + name + ">" : " />");
    }

    private void newLine(int depth) {
        out.append("\r\n").append("  ".repeat(depth));
    }

    private void attribute(String name, String value) {
        out.append(' ').append(name).append("=\"");
        escape(value, true);
        out.append('"');
    }

    private void escape(String text, boolean inAttribute) {
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int character = text.codePointAt(at);
            switch (character) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '\r' -> out.append("&#xD;"); // A parser turns a bare one into a line feed.
                case '\n' -> out.append(inAttribute ? "&#xA;" : "\n");
                case '\t' -> out.append(inAttribute ? "&#x9;" : "\t");
                case '"' -> out.append(inAttribute ? "&quot;" : "\"");
                default -> out.appendCodePoint(checked(character, at));
            }
        }
    }

    private static int checked(int character, int index) {
        if (character < ' '
                || (character >= 0xD800 && character <= 0xDFFF)
                || character == 0xFFFE
                || character == 0xFFFF) {
            throw new Misfit(
                    "XML cannot hold U+%04X, found at index %d of the text. Remove it, or send the text as a byte[]."
                            .formatted(character, index));
        }
        return character;
    }
}
