package dev.lanner.msmq.format;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Steps through the elements of one body. It refuses DTDs and deep nesting, and leaves encodings to the JDK's parser. */
final class XmlCursor {
    private final XMLStreamReader in;
    private final List<String> path = new ArrayList<>();

    XmlCursor(byte[] body) throws XMLStreamException {
        // A factory is not safe to share between threads, and keeps its last reader.
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // These count each &amp; too, and are low from Java 24 on. With no DTD, an entity cannot grow.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.maxElementDepth", "0");
        in = factory.createXMLStreamReader(new ByteArrayInputStream(body));
    }

    String name() {
        return in.getLocalName();
    }

    String place() {
        String line = "line " + in.getLocation().getLineNumber();
        return path.isEmpty() ? line : line + ", in " + Quoted.of(String.join("/", path));
    }

    /** The value of xsi:nil or xsi:type, or nothing. */
    String schemaAttribute(String name) {
        return Objects.requireNonNullElse(in.getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, name), "")
                .trim();
    }

    /** The attributes that are in no namespace. */
    Map<String, String> attributes() {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int at = 0; at < in.getAttributeCount(); at++) {
            if (in.getAttributeName(at).getNamespaceURI().isEmpty()) {
                attributes.put(in.getAttributeLocalName(at), in.getAttributeValue(at));
            }
        }
        return attributes;
    }

    /** Moves to the next child, or else to the end of its parent or of the body. */
    boolean nextChild() throws XMLStreamException {
        while (true) {
            next();
            if (in.isStartElement() || in.isEndElement() || !in.hasNext()) {
                return in.isStartElement();
            }
            if (isText() && !in.isWhiteSpace()) {
                throw new Misfit("found the text " + Quoted.of(in.getText().strip())
                        + " where elements belong. Give the member the type that the sender has.");
            }
        }
    }

    String text() throws XMLStreamException {
        var text = new StringBuilder();
        for (next(); !in.isEndElement(); next()) {
            if (in.isStartElement()) {
                throw new Misfit("found an element where text belongs. Give the member the type that the sender has.");
            }
            if (isText()) {
                text.append(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        return text.toString();
    }

    void skip() throws XMLStreamException {
        int depth = path.size();
        do {
            next();
        } while (!in.isEndElement() || path.size() > depth);
    }

    private boolean isText() {
        return in.isCharacters() || in.getEventType() == XMLStreamConstants.CDATA;
    }

    private void next() throws XMLStreamException {
        if (in.isEndElement()) {
            path.remove(path.size() - 1); // Only now, so that an error about its value still names it.
        }
        if (in.next() == XMLStreamConstants.DTD) {
            throw new Misfit("it has a DTD, which is never read. Have the sender leave out the DOCTYPE.");
        }
        if (in.isStartElement()) {
            if (path.size() == XmlMessageFormatter.DEPTH_MAX) {
                throw new Misfit(
                        "it nests more than " + XmlMessageFormatter.DEPTH_MAX + " levels deep. Send a flatter value.");
            }
            path.add(in.getLocalName());
        }
    }
}
