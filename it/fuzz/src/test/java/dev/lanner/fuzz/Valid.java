package dev.lanner.fuzz;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Utf8;
import dev.lanner.core.message.Values;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Arrival;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Valid values to make seeds from. */
final class Valid {
    /** Every text in a frame, so it names a queue, a peer and a user alike. */
    static final String WORD = "shop";

    static final UUID GUID = UUID.fromString("0f8fad5b-d9cb-469f-a165-70867728950e");
    static final MessageId ID = new MessageId(GUID, 42);

    private Valid() {}

    /** One of each record that a sealed type permits. Reflection fills them, so a new one is covered unasked. */
    static <T> List<T> everyKindOf(Class<T> type) {
        return all(type).stream().map(type::cast).toList();
    }

    static byte[] message(Map<String, ?> properties, BodyType type, ByteBuffer body) {
        QueueName queue = QueueName.parse(WORD);
        return new Envelope(ID, queue, true, 7, 1000, 60_000, 0, new CorrelationId.Text("c"), queue, "car", properties)
                .encode(type, body)
                .joined();
    }

    static Map<String, Object> properties() {
        Map<String, Object> properties = new TreeMap<>(Map.of(
                "t", true, "y", (byte) -2, "h", (short) 3, "i", 7, "l", 1L << 60, "f", 0.1f, "d", -0.0, "s", "a😀b"));
        properties.put("n", null);
        return properties;
    }

    /** One of each type of body, and one that asks for all that a sender can. */
    static List<byte[]> messages() {
        Map<String, Object> requests = new TreeMap<>(Map.of(
                PropertyNames.ACKNOWLEDGE,
                15,
                PropertyNames.ADMIN_QUEUE,
                WORD,
                PropertyNames.DEAD_LETTER_QUEUE,
                WORD,
                PropertyNames.JOURNAL,
                true,
                PropertyNames.LABEL,
                "label",
                PropertyNames.EXTENSION,
                "AQID",
                PropertyNames.TIME_TO_REACH_QUEUE,
                5000L,
                PropertyNames.TRACE,
                "true",
                PropertyNames.CONNECTOR_TYPE,
                GUID.toString(),
                PropertyNames.GROUP_ID,
                "g"));
        return List.of(
                message(requests, BodyType.NONE, null),
                message(properties(), BodyType.TEXT, ByteBuffer.wrap(Utf8.encode("Blåbær €"))),
                message(Map.of(), BodyType.BYTES, ByteBuffer.wrap(new byte[] {0, 1, 'a'})),
                message(Map.of(), BodyType.MAP, Values.encode(properties())),
                message(Map.of(), BodyType.STREAM, Values.encode(Arrays.asList('c', new byte[] {1}, null, 1.5, "s"))));
    }

    static QueuedMessage queued(byte[] message) {
        var arrival = new Arrival(2000, 1, 1, 9, true, false, new Stamp("ann", true));
        return new QueuedMessage(
                new MessageRef(1, 5), 2, Reason.REJECTED, 0, 0, false, arrival, message.length, 1, message);
    }

    private static List<?> all(Type type) {
        if (type instanceof ParameterizedType many) {
            Object one = all(many.getActualTypeArguments()[0]).get(0);
            return List.of(many.getRawType() == Set.class ? Set.of(one) : List.of(one));
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isEnum()) {
            return List.of(kind.getEnumConstants()[0]);
        } else if (kind.isSealed()) {
            return Stream.of(kind.getPermittedSubclasses())
                    .flatMap(each -> all(each).stream())
                    .toList();
        }
        return kind.isRecord() ? records(kind) : List.of(plain(kind));
    }

    private static Object plain(Class<?> kind) {
        return Objects.requireNonNull(
                Map.of(
                                boolean.class,
                                true,
                                int.class,
                                1,
                                long.class,
                                1L,
                                Long.class,
                                1L,
                                String.class,
                                WORD,
                                UUID.class,
                                GUID,
                                byte[].class,
                                message(Map.of(), BodyType.NONE, null),
                                BranchId.class,
                                BranchId.parse("1:01:02"),
                                PasswordHash.class,
                                PasswordHash.NONE)
                        .get(kind),
                kind.getName());
    }

    /** As many as it takes to have every kind of each field. */
    private static List<?> records(Class<?> record) {
        List<RecordComponent> fields = List.of(record.getRecordComponents());
        List<List<?>> choices = fields.stream()
                .<List<?>>map(field -> all(field.getGenericType()))
                .toList();
        int count = choices.stream().mapToInt(List::size).max().orElse(1);
        List<Object> records = new ArrayList<>();
        try {
            var constructor = record.getConstructor(
                    fields.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
            for (int i = 0; i < count; i++) {
                int at = i;
                records.add(constructor.newInstance(
                        choices.stream().map(each -> each.get(at % each.size())).toArray()));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot fill " + record, e);
        }
        return records;
    }
}
