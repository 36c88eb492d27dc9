package dev.lanner.faults;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Makes frames from a seed. It fills the protocol's records by reflection, so a new operation is covered unasked. */
final class Nonsense {
    /** Its one command ends each series. */
    static final int LAST_SESSION = 3;

    private static final String QUEUE = "fuzz";
    private static final List<Long> EDGES =
            List.of(-1L, 127L, 128L, 65_536L, (long) Integer.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE);
    private static final List<String> TEXTS = List.of(
            "",
            "fuzz2",
            "fuzz;poison",
            "fuzz;journal",
            "system$;deadletter",
            "good",
            "a = 1",
            "a LIKE '%%_'",
            "(".repeat(2_000),
            "*",
            "\u0000\n'",
            "topic:fuzz");

    private final Random random;
    private long number;

    Nonsense(long seed) {
        random = new Random(seed);
    }

    UUID uuid() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** Well-formed commands with odd values, which begin with what gives the others something to work on. */
    byte[] commands(int count) {
        var out = new Encoder(1024);
        number = 0;
        List<Request> requests = new ArrayList<>(List.of(
                command(new SessionOperation.Send(QUEUE, Use.SEND, 0, 1, message(), "")),
                command(new ConsumerOperation.Subscribe(1, QUEUE, "", random.nextBoolean(), Access.SHARED, null)),
                command(new ConsumerOperation.Demand(1, 0, 10, 100_000, ConsumerOperation.Need.WAITING))));
        Stream.generate(this::request).flatMap(Optional::stream).limit(count).forEach(requests::add);
        requests.add(new Request.Command(LAST_SESSION, 1, true, new SessionOperation.Sync()));
        requests.forEach(request -> request.writeWithLength(out));
        return out.toBytes();
    }

    /** Flips, overwrites or cuts a few bytes. */
    byte[] damage(byte[] sound) {
        byte[] bytes = sound.clone();
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(bytes.length);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt();
                case 2 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + 1 + random.nextInt(10)), (byte) 0xFF);
                case 3 -> { // A length of two thousand million.
                    byte[] length = new Encoder(5).number(Integer.MAX_VALUE).toBytes();
                    System.arraycopy(length, 0, bytes, at, Math.min(length.length, bytes.length - at));
                }
                default -> bytes = Arrays.copyOf(bytes, at + 1);
            }
        }
        return bytes;
    }

    byte[] noise() {
        byte[] bytes = new byte[1 + random.nextInt(200)];
        random.nextBytes(bytes);
        return bytes;
    }

    private Optional<Request> request() {
        try {
            return Optional.of(
                    random.nextInt(50) == 0 ? (Request) any(Request.class) : command((Operation) any(Operation.class)));
        } catch (IllegalArgumentException refusedByItsRecord) {
            return Optional.empty();
        }
    }

    private Request command(Operation operation) {
        return new Request.Command(1 + random.nextInt(8) / 7, ++number, random.nextBoolean(), operation);
    }

    private byte[] message() {
        var envelope = new Envelope(
                new MessageId(uuid(), 1),
                QueueName.parse(QUEUE),
                random.nextBoolean(),
                4,
                1000,
                0,
                0,
                null,
                QueueName.parse("fuzz2"),
                "type",
                Map.of("a", 1));
        return envelope.encode(BodyType.BYTES, ByteBuffer.wrap(noise())).joined();
    }

    private Object any(Type type) {
        if (type instanceof ParameterizedType many) {
            Object one = any(many.getActualTypeArguments()[0]);
            return many.getRawType() == Set.class ? Set.of(one) : List.of(one);
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isEnum()) {
            return pick(List.of(kind.getEnumConstants()));
        } else if (kind.isSealed()) {
            return any(pick(List.of(kind.getPermittedSubclasses())));
        } else if (kind.isRecord()) {
            return filled(kind);
        } else if (kind == byte[].class) {
            return pick(List.of(noise(), message(), message(), damage(message())));
        } else if (kind == String.class) {
            return random.nextBoolean() ? QUEUE : pick(TEXTS);
        } else if (kind == UUID.class) {
            return uuid();
        } else if (kind == boolean.class) {
            return random.nextBoolean();
        }
        long value = random.nextInt(10) == 0 ? pick(EDGES) : random.nextInt(3);
        if (kind == int.class) {
            return (int) Math.min(Integer.MAX_VALUE, Math.max(0, value));
        } else if (kind == long.class) {
            return value;
        }
        throw new IllegalArgumentException("Only damage reaches a field of " + kind);
    }

    private Object filled(Class<?> record) {
        RecordComponent[] fields = record.getRecordComponents();
        try {
            return record.getConstructor(
                            Arrays.stream(fields).map(RecordComponent::getType).toArray(Class<?>[]::new))
                    .newInstance(Arrays.stream(fields)
                            .map(field -> any(field.getGenericType()))
                            .toArray());
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
