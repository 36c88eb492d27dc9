package dev.lanner.msmq.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bare values that COM programs and .NET's {@code ActiveXMessageFormatter} exchange: null, strings, numbers,
 * booleans, dates, GUIDs and byte arrays. The body type says which.
 *
 * <pre>{@code
 * var formatter = new ActiveXMessageFormatter();
 * FormattedBody body = formatter.write(258); // Type 3, bytes 02 01 00 00.
 * int number = formatter.read(body, Integer.class);
 * }</pre>
 */
public final class ActiveXMessageFormatter implements MessageFormatter {
    private static final int CURRENCY_SCALE = 4;
    private static final LocalDateTime COM_DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final double COM_DAYS_MIN = -657_435;
    private static final double COM_DAYS_MAX = 2_958_466;

    /** COM's VARENUM, without the prefix VT_. */
    private enum Variant {
        NULL(1),
        I2(2),
        I4(3),
        R4(4),
        R8(5),
        CY(6),
        DATE(7),
        BSTR(8),
        BOOL(11),
        I1(16),
        UI1(17),
        UI2(18),
        UI4(19),
        I8(20),
        UI8(21),
        LPSTR(30),
        LPWSTR(31),
        CLSID(72),
        VECTOR_UI1(0x1011);

        private final int bodyType;

        Variant(int bodyType) {
            this.bodyType = bodyType;
        }

        static Optional<Variant> of(FormattedBody body) {
            return Stream.of(values())
                    .filter(variant -> variant.bodyType == body.bodyType())
                    .findFirst();
        }

        FormattedBody holding(byte[] bytes) {
            return new FormattedBody(bodyType, bytes);
        }

        FormattedBody holding(long bits, int byteCount) {
            return holding(Values.lowBytes(bits, byteCount));
        }
    }

    @Override
    public FormattedBody write(@Nullable Object value) {
        try {
            return value == null ? Variant.NULL.holding(new byte[0]) : encode(value);
        } catch (Misfit e) {
            throw Failures.unwritable(e.reason(), e);
        }
    }

    @Override
    public boolean canRead(FormattedBody body) {
        return Variant.of(body).isPresent();
    }

    @Override
    public <T> @Nullable T read(FormattedBody body, Class<T> type) {
        Variant variant = Variant.of(body)
                .orElseThrow(() -> Failures.unreadable("body type " + body.bodyType()
                        + " is not an ActiveX value. Use the sender's formatter, or read the bytes."));
        ByteBuffer in = Values.littleEndian(body.bytes());
        try {
            Object value = decode(variant, in, Values.boxed(type));
            if (in.hasRemaining()) {
                throw wrongLength(variant, body);
            }
            return Values.as(value, type);
        } catch (BufferUnderflowException e) {
            throw wrongLength(variant, body);
        } catch (Misfit e) {
            throw Failures.unreadable(e.reason(), e);
        }
    }

    private static BodyFormatException wrongLength(Variant variant, FormattedBody body) {
        return Failures.unreadable("%d bytes are the wrong length for VT_%s. Check the sender's body type."
                .formatted(body.bytes().length, variant));
    }

    private static FormattedBody encode(Object value) {
        if (value instanceof String text) {
            return encode(text.toCharArray());
        } else if (value instanceof char[] text) {
            byte[] bytes = new byte[text.length * Character.BYTES];
            Values.littleEndian(bytes).asCharBuffer().put(text);
            return Variant.LPWSTR.holding(bytes);
        } else if (value instanceof byte[] bytes) {
            return Variant.VECTOR_UI1.holding(bytes.clone());
        } else if (value instanceof Boolean flag) {
            return Variant.BOOL.holding(flag ? -1 : 0, 1);
        } else if (value instanceof Character character) {
            return Variant.UI2.holding(character, 2);
        } else if (value instanceof Byte number) {
            if (number < 0) {
                throw new Misfit(
                        "ActiveX bytes have no sign, so " + number + " is not one. Use a Short or an Unsigned.");
            }
            return Variant.UI1.holding(number, 1);
        } else if (value instanceof Short number) {
            return Variant.I2.holding(number, 2);
        } else if (value instanceof Integer number) {
            return Variant.I4.holding(number, 4);
        } else if (value instanceof Long number) {
            return Variant.I8.holding(number, 8);
        } else if (value instanceof Unsigned number) {
            Variant variant = number.bits() == 8 ? Variant.UI1 : number.bits() == 16 ? Variant.UI2 : Variant.UI4;
            return variant.holding(number.value(), number.bits() / Byte.SIZE);
        } else if (value instanceof BigInteger number) {
            return Variant.UI8.holding(Values.checkedUnsignedLong(number).longValue(), 8);
        } else if (value instanceof Float number) {
            return Variant.R4.holding(Float.floatToRawIntBits(number), 4);
        } else if (value instanceof Double number) {
            return Variant.R8.holding(Double.doubleToRawLongBits(number), 8);
        } else if (value instanceof BigDecimal amount) {
            return Variant.CY.holding(currency(amount), 8);
        } else if (value instanceof LocalDateTime time) {
            return Variant.DATE.holding(Values.ticks(time), 8);
        } else if (value instanceof UUID id) {
            return Variant.CLSID.holding(Values.guidBytes(id));
        }
        throw new Misfit(value.getClass().getTypeName() + " is not an ActiveX value. Use a string, number, boolean,"
                + " LocalDateTime, UUID or byte[], or use XmlMessageFormatter.");
    }

    private static long currency(BigDecimal amount) {
        try {
            return amount.scaleByPowerOfTen(CURRENCY_SCALE).longValueExact();
        } catch (ArithmeticException e) {
            throw new Misfit(
                    Quoted.of(amount.toString()) + " is not a currency value, which has four decimals and stays within"
                            + " 922,337,203,685,477. Round it, or use XmlMessageFormatter.",
                    e);
        }
    }

    private static @Nullable Object decode(Variant variant, ByteBuffer in, Class<?> wanted) {
        return switch (variant) {
            case NULL -> null;
            case I2 -> in.getShort();
            case I4 -> in.getInt();
            case I8 -> in.getLong();
            case I1, UI1 -> (short) Byte.toUnsignedInt(in.get());
            case UI2 -> wanted == Character.class ? (Object) in.getChar() : (Object) Short.toUnsignedInt(in.getShort());
            case UI4 -> Integer.toUnsignedLong(in.getInt());
            case UI8 -> Values.unsignedLong(in.getLong());
            case R4 -> in.getFloat();
            case R8 -> in.getDouble();
            case CY -> BigDecimal.valueOf(in.getLong(), CURRENCY_SCALE);
            case DATE -> date(in.getLong());
            case BOOL -> (in.remaining() == 2 ? (byte) in.getShort() : in.get()) != 0; // COM writes two bytes.
            case CLSID -> Values.guid(in);
            case LPSTR -> ascii(in);
            case BSTR, LPWSTR -> {
                String text = in.asCharBuffer().toString();
                in.position(text.length() * Character.BYTES);
                yield wanted == char[].class ? text.toCharArray() : text;
            }
            case VECTOR_UI1 -> {
                byte[] bytes = new byte[in.remaining()];
                in.get(bytes);
                yield bytes;
            }
        };
    }

    private static String ascii(ByteBuffer in) {
        try {
            return US_ASCII.newDecoder().decode(in).toString();
        } catch (CharacterCodingException e) {
            throw new Misfit("the VT_LPSTR text is not ASCII. Decode the bytes with the sender's code page.", e);
        }
    }

    /** .NET writes ticks and COM writes days as a double. Only zero is a date in both, and counts as ticks. */
    private static LocalDateTime date(long bits) {
        double days = Double.longBitsToDouble(bits);
        boolean fromCom = (bits < 0 || bits > Values.TICKS_MAX) && days > COM_DAYS_MIN && days < COM_DAYS_MAX;
        if (!fromCom) {
            return Values.dateTime(bits);
        }
        // The fraction is the time of day, even when the days are negative.
        long millis = Math.round(Math.abs(days % 1) * Duration.ofDays(1).toMillis());
        return COM_DAY_ZERO.plusDays((long) days).plus(Duration.ofMillis(millis));
    }
}
