package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The whole table of conversions, through properties, map bodies and stream bodies. */
class ConversionsTest {
    private static final List<String> TYPES =
            List.of("Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double", "String");

    private final Post post = new Post("");

    /** In the order of TYPES: the result, or - for MessageFormat, NF for NumberFormat and NP for NullPointer. */
    static List<Arguments> table() {
        return List.of(
                Arguments.of(true, "true - - - - - - - true"),
                Arguments.of((byte) -1, "- -1 -1 - -1 -1 - - -1"),
                Arguments.of((short) 2, "- - 2 - 2 2 - - 2"),
                Arguments.of('c', "- - - c - - - - c"),
                Arguments.of(3, "- - - - 3 3 - - 3"),
                Arguments.of(4L, "- - - - - 4 - - 4"),
                Arguments.of(0.5f, "- - - - - - 0.5 0.5 0.5"),
                Arguments.of(0.25, "- - - - - - - 0.25 0.25"),
                Arguments.of("7", "false 7 7 - 7 7 7.0 7.0 7"),
                Arguments.of("128", "false NF 128 - 128 128 128.0 128.0 128"),
                Arguments.of("TRUE", "true NF NF - NF NF NF NF TRUE"),
                Arguments.of(new byte[] {1}, "- - - - - - - - -"),
                Arguments.of(null, "false NF NF NP NF NF NP NP null"));
    }

    @ParameterizedTest
    @MethodSource("table")
    void aMapEntryConverts(Object value, String row) throws Exception {
        MapMessage sent = post.messages.map();
        sent.setObject("v", value);
        MapMessage map = post.carry(sent, MapMessage.class);
        assertThat(map.getObject("v")).isEqualTo(value);
        for (String type : TYPES) {
            assertThat(outcome(MapMessage.class.getMethod("get" + type, String.class), map, "v"))
                    .as(type)
                    .isEqualTo(cell(row, type));
        }
    }

    @ParameterizedTest
    @MethodSource("table")
    void aStreamFieldConvertsAndAFailureMovesNothing(Object value, String row) throws Exception {
        StreamMessage sent = post.messages.stream();
        sent.writeObject(value);
        sent.writeString("next");
        StreamMessage stream = post.carry(sent, StreamMessage.class);
        for (String type : TYPES) {
            stream.reset();
            String outcome = outcome(StreamMessage.class.getMethod("read" + type), stream);
            assertThat(outcome).as(type).isEqualTo(cell(row, type));
            assertThat(stream.readObject()).isEqualTo(Set.of("-", "NF", "NP").contains(outcome) ? value : "next");
        }
    }

    static List<Arguments> propertyTable() {
        return table().stream()
                .filter(row -> !(row.get()[0] instanceof Character || row.get()[0] instanceof byte[]))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("propertyTable")
    void aPropertyConverts(Object value, String row) throws Exception {
        Message sent = post.messages.message();
        if (value != null) {
            sent.setObjectProperty("v", value);
        }
        Message message = post.carry(sent, Message.class);
        assertThat(message.getObjectProperty("v")).isEqualTo(value);
        for (String type : TYPES.stream().filter(name -> !name.equals("Char")).toList()) {
            Method getter = Message.class.getMethod("get" + type + "Property", String.class);
            assertThat(outcome(getter, message, "v")).as(type).isEqualTo(cell(row, type));
        }
    }

    private static String cell(String row, String type) {
        return row.split(" ", -1)[TYPES.indexOf(type)];
    }

    private static String outcome(Method method, Message message, Object... arguments) throws IllegalAccessException {
        try {
            return String.valueOf(method.invoke(message, arguments));
        } catch (InvocationTargetException e) {
            return Map.of(
                            MessageFormatException.class,
                            "-",
                            NumberFormatException.class,
                            "NF",
                            NullPointerException.class,
                            "NP")
                    .get(e.getCause().getClass());
        }
    }
}
