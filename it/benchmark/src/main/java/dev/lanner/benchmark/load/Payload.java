package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.PROPERTIES;
import static dev.lanner.benchmark.row.Setting.TYPE;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Makes a row's messages, and reads each one whole, as an application would. An instance is for one thread. */
public final class Payload {
    /** The property that has the number, where the body cannot. */
    static final String NUMBER = "number";

    /** A map or an object spreads its bytes over so many strings. */
    private static final int FIELDS = 16;

    private final String type;
    private final int length;
    private final boolean numberInBody;
    private final Body body;
    private final String text;
    private final List<String> fieldNames = names("field", FIELDS);
    private final List<String> propertyNames;

    public Payload(Row row) {
        type = row.text(TYPE);
        length = row.number(BODY);
        numberInBody = length >= Integer.BYTES;
        body = new Body(length);
        text = type.equals("bytes") ? "" : letters(type.equals("text") ? length : length / FIELDS);
        propertyNames = names("property", row.number(PROPERTIES));
    }

    public Message create(Session session, int number) throws JMSException {
        Message message = switch (type) {
            case "text" -> session.createTextMessage(number + " " + text);
            case "map" -> map(session, number);
            case "object" -> object(session, number);
            default -> bytes(session, number);
        };
        for (int i = 0; i < propertyNames.size(); i++) {
            message.setObjectProperty(propertyNames.get(i), property(i, number));
        }
        return message;
    }

    /** Returns the message's number. */
    int read(Message message) throws JMSException {
        int number = switch (type) {
            case "text" -> read((TextMessage) message);
            case "map" -> read((MapMessage) message);
            case "object" -> read((ObjectMessage) message);
            default -> readBytes(message);
        };
        for (int i = 0; i < propertyNames.size(); i++) {
            check(property(i, number).equals(message.getObjectProperty(propertyNames.get(i))), number);
        }
        return number;
    }

    private Object property(int index, int number) {
        return index % 2 == 0 ? propertyNames.get(index) : number;
    }

    private Message bytes(Session session, int number) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        if (numberInBody) {
            message.writeBytes(body.numbered(number));
        } else {
            message.writeBytes(body.bytes());
            message.setIntProperty(NUMBER, number);
        }
        return message;
    }

    private int readBytes(Message message) throws JMSException {
        if (!numberInBody) {
            return message.getIntProperty(NUMBER);
        }
        if (!(message instanceof BytesMessage bytes) || bytes.getBodyLength() != length) {
            throw new IllegalStateException("Expected a body of " + length + " bytes, but got " + message);
        }
        bytes.readBytes(body.bytes());
        return body.number();
    }

    private int read(TextMessage message) throws JMSException {
        String whole = message.getText();
        int number = Integer.parseInt(whole, 0, whole.indexOf(' '), 10);
        check(whole.endsWith(text), number);
        return number;
    }

    private Message map(Session session, int number) throws JMSException {
        MapMessage message = session.createMapMessage();
        message.setInt(NUMBER, number);
        for (String name : fieldNames) {
            message.setString(name, text);
        }
        return message;
    }

    private int read(MapMessage message) throws JMSException {
        int number = message.getInt(NUMBER);
        for (String name : fieldNames) {
            check(text.equals(message.getString(name)), number);
        }
        return number;
    }

    /** Each string is a new one, because serialization writes a shared one only once. */
    private Message object(Session session, int number) throws JMSException {
        var fields = new HashMap<String, Object>(Map.of(NUMBER, number));
        fieldNames.forEach(name -> fields.put(name, text + name));
        return session.createObjectMessage(fields);
    }

    private static int read(ObjectMessage message) throws JMSException {
        var fields = (Map<?, ?>) message.getObject();
        int number = (Integer) Objects.requireNonNull(fields.get(NUMBER));
        check(fields.size() == FIELDS + 1, number);
        return number;
    }

    private static void check(boolean intact, int number) {
        if (!intact) {
            throw new IllegalStateException("Message " + number + " changed on its way.");
        }
    }

    private static List<String> names(String stem, int count) {
        return IntStream.range(0, count).mapToObj(i -> stem + i).toList();
    }

    private static String letters(int count) {
        return Base64.getEncoder().encodeToString(new Body(count).bytes()).substring(0, count);
    }
}
