package dev.lanner.msmq.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.msmq.format.Failures.Misfit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The .NET structures that a binary body may hold, each with the members that .NET's serializer writes for it. */
enum BinaryValue {
    BOOLEAN("Boolean", "m_value:1"),
    BYTE("Byte", "m_value:2"),
    CHAR("Char", "m_value:3"),
    DOUBLE("Double", "m_value:6"),
    INT16("Int16", "m_value:7"),
    INT32("Int32", "m_value:8"),
    INT64("Int64", "m_value:9"),
    SBYTE("SByte", "m_value:10"),
    SINGLE("Single", "m_value:11"),
    UINT16("UInt16", "m_value:14"),
    UINT32("UInt32", "m_value:15"),
    UINT64("UInt64", "m_value:16"),
    DECIMAL("Decimal", "flags:8 hi:8 lo:8 mid:8"),
    DATE_TIME("DateTime", "ticks:9 dateData:16"),
    TIME_SPAN("TimeSpan", "_ticks:9"),
    GUID("Guid", "_a:8 _b:7 _c:7 _d:2 _e:2 _f:2 _g:2 _h:2 _i:2 _j:2 _k:2");

    /** A DateTime keeps its kind in the two bits above its ticks. */
    private static final int KIND_SHIFT = 62;

    private static final long KIND_UTC = 1;
    private static final int SCALE_SHIFT = 16;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
    private final byte[] description;

    /** Each member is its name and MS-NRBF's number for its primitive type. */
    BinaryValue(String name, String members) {
        List<String[]> parts =
                Stream.of(members.split(" ")).map(member -> member.split(":")).toList();
        byte[] bytes = new byte[128];
        ByteBuffer out = Values.littleEndian(bytes);
        putName(out, "System." + name).putInt(parts.size());
        parts.forEach(member -> putName(out, member[0]));
        out.put(new byte[parts.size()]); // Zero says that a member is primitive.
        parts.forEach(member -> out.put(Byte.parseByte(member[1])));
        description = Arrays.copyOf(bytes, out.position());
    }

    private static ByteBuffer putName(ByteBuffer out, String name) {
        return out.put((byte) name.length()).put(name.getBytes(US_ASCII));
    }

    /** Steps over the class description, if it is exactly one of these. */
    static Optional<BinaryValue> describedAt(ByteBuffer in) {
        for (BinaryValue kind : values()) {
            int length = kind.description.length;
            if (length <= in.remaining() && in.slice(in.position(), length).equals(ByteBuffer.wrap(kind.description))) {
                in.position(in.position() + length);
                return Optional.of(kind);
            }
        }
        return Optional.empty();
    }

    Object read(ByteBuffer in) {
        return switch (this) {
            case BOOLEAN -> in.get() != 0;
            case BYTE -> (short) Byte.toUnsignedInt(in.get());
            case CHAR -> character(in);
            case DOUBLE -> in.getDouble();
            case INT16 -> in.getShort();
            case INT32 -> in.getInt();
            case INT64 -> in.getLong();
            case SBYTE -> in.get();
            case SINGLE -> in.getFloat();
            case UINT16 -> Short.toUnsignedInt(in.getShort());
            case UINT32 -> Integer.toUnsignedLong(in.getInt());
            case UINT64 -> Values.unsignedLong(in.getLong());
            case DECIMAL -> decimal(in);
            case DATE_TIME -> dateTime(in);
            case TIME_SPAN -> Values.duration(in.getLong());
            case GUID -> Values.guid(in);
        };
    }

    /** The class description, and then the members. */
    static byte[] encode(Object value) {
        if (value instanceof Boolean flag) {
            return BOOLEAN.holding(flag ? 1 : 0, 1);
        } else if (value instanceof Character character) {
            return CHAR.holding(utf8(character.toString()));
        } else if (value instanceof Byte number) {
            return SBYTE.holding(number, 1);
        } else if (value instanceof Short number) {
            return INT16.holding(number, 2);
        } else if (value instanceof Integer number) {
            return INT32.holding(number, 4);
        } else if (value instanceof Long number) {
            return INT64.holding(number, 8);
        } else if (value instanceof Unsigned number) {
            BinaryValue kind = number.bits() == 8 ? BYTE : number.bits() == 16 ? UINT16 : UINT32;
            return kind.holding(number.value(), number.bits() / Byte.SIZE);
        } else if (value instanceof BigInteger number) {
            return UINT64.holding(Values.checkedUnsignedLong(number).longValue(), 8);
        } else if (value instanceof Float number) {
            return SINGLE.holding(Float.floatToRawIntBits(number), 4);
        } else if (value instanceof Double number) {
            return DOUBLE.holding(Double.doubleToRawLongBits(number), 8);
        } else if (value instanceof BigDecimal number) {
            return DECIMAL.holding(decimalBytes(Values.checkedDecimal(number)));
        } else if (value instanceof LocalDateTime time) {
            return DATE_TIME.holding(dateTimeBytes(time, 0));
        } else if (value instanceof Instant time) {
            return DATE_TIME.holding(dateTimeBytes(Values.inUtc(time), KIND_UTC));
        } else if (value instanceof Duration duration) {
            return TIME_SPAN.holding(Values.ticks(duration), 8);
        } else if (value instanceof UUID id) {
            return GUID.holding(Values.guidBytes(id));
        }
        throw new Misfit("a .NET binary body holds a string or a primitive here, not "
                + value.getClass().getTypeName() + ". Use XmlMessageFormatter for objects.");
    }

    static byte[] utf8(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new Misfit("the text holds half of a surrogate pair, which UTF-8 cannot. Remove it, or send bytes.");
        }
        return text.getBytes(UTF_8);
    }

    static String text(ByteBuffer in, int length) {
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        try {
            String text =
                    UTF_8.newDecoder().decode(in.slice(in.position(), length)).toString();
            in.position(in.position() + length);
            return text;
        } catch (CharacterCodingException e) {
            throw new Misfit("its text is not UTF-8. Check what the sender wrote.", e);
        }
    }

    private byte[] holding(long bits, int byteCount) {
        return holding(Values.lowBytes(bits, byteCount));
    }

    private byte[] holding(byte[] members) {
        return ByteBuffer.allocate(description.length + members.length)
                .put(description)
                .put(members)
                .array();
    }

    private static char character(ByteBuffer in) {
        String text = text(in, in.remaining() - 1); // All but the end of the stream.
        if (text.length() != 1) {
            throw new Misfit("its Char holds " + text.length() + " characters. Check what the sender wrote.");
        }
        return text.charAt(0);
    }

    private static BigDecimal decimal(ByteBuffer in) {
        int flags = in.getInt();
        BigInteger high = BigInteger.valueOf(Integer.toUnsignedLong(in.getInt()));
        BigInteger digits = high.shiftLeft(Long.SIZE).or(Values.unsignedLong(in.getLong()));
        return new BigDecimal(flags < 0 ? digits.negate() : digits, (flags >> SCALE_SHIFT) & 0xFF);
    }

    private static byte[] decimalBytes(BigDecimal number) {
        BigInteger digits = number.unscaledValue().abs();
        return Values.littleEndian(new byte[16])
                .putInt((number.signum() < 0 ? Integer.MIN_VALUE : 0) | (number.scale() << SCALE_SHIFT))
                .putInt(digits.shiftRight(Long.SIZE).intValue())
                .putLong(digits.longValue())
                .array();
    }

    private static Object dateTime(ByteBuffer in) {
        LocalDateTime time = Values.dateTime(in.getLong());
        return in.getLong() >>> KIND_SHIFT == KIND_UTC ? time.toInstant(ZoneOffset.UTC) : time;
    }

    private static byte[] dateTimeBytes(LocalDateTime time, long kind) {
        long ticks = Values.ticks(time);
        return Values.littleEndian(new byte[16])
                .putLong(ticks)
                .putLong(ticks | (kind << KIND_SHIFT))
                .array();
    }
}
