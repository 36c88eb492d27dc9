package dev.lanner.msmq.format;

import dev.lanner.core.name.Quoted;
import dev.lanner.msmq.format.Failures.Misfit;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ranges of .NET's simple values, and their exact conversion to the class that a reader asked for. */
final class Values {
    static final long TICKS_MAX = 3_155_378_975_999_999_999L;

    private static final LocalDateTime YEAR_ONE = LocalDateTime.of(1, 1, 1, 0, 0);
    private static final long TICKS_PER_SECOND = 10_000_000;
    private static final int NANOS_PER_TICK = 100;
    private static final int DECIMAL_BITS = 96;
    private static final int DECIMAL_SCALE_MAX = 28;

    private static final Map<Class<?>, Function<BigInteger, Object>> WHOLE_NUMBERS = Map.of(
            Byte.class, BigInteger::byteValueExact,
            Short.class, BigInteger::shortValueExact,
            Integer.class, BigInteger::intValueExact,
            Long.class, BigInteger::longValueExact,
            BigInteger.class, number -> number,
            BigDecimal.class, BigDecimal::new);

    private Values() {}

    @SuppressWarnings("unchecked") // int.class is a Class<Integer>.
    static <T> Class<T> boxed(Class<T> type) {
        return (Class<T>) MethodType.methodType(type).wrap().returnType();
    }

    static <T> @Nullable T as(@Nullable Object value, Class<T> type) {
        if (value == null) {
            if (type.isPrimitive()) {
                throw Failures.unreadable("it holds null, which no " + type + " can. Ask for the wrapper class.");
            }
            return null;
        }
        Class<T> wanted = boxed(type);
        if (wanted.isInstance(value)) {
            return wanted.cast(value);
        }
        var exactly = WHOLE_NUMBERS.get(wanted);
        if (exactly != null && WHOLE_NUMBERS.containsKey(value.getClass()) && !(value instanceof BigDecimal)) {
            try {
                return wanted.cast(exactly.apply(new BigInteger(value.toString())));
            } catch (ArithmeticException e) {
                throw Failures.unreadable(
                        value + " does not fit in " + type.getName() + ". Ask for a wider number.", e);
            }
        }
        throw Failures.unreadable("it holds %s, not %s. Ask for that class, or for Object."
                .formatted(value.getClass().getTypeName(), type.getTypeName()));
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The low bytes of a number, lowest first. */
    static byte[] lowBytes(long number, int count) {
        return Arrays.copyOf(littleEndian(new byte[Long.BYTES]).putLong(number).array(), count);
    }

    static BigInteger checkedUnsignedLong(BigInteger number) {
        if (number.signum() < 0 || number.bitLength() > Long.SIZE) {
            throw new Misfit("a BigInteger is .NET's ulong, from 0 to 2^64 - 1. Use a BigDecimal or a string.");
        }
        return number;
    }

    static BigInteger unsignedLong(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }

    /** The same number with a scale that .NET's decimal has. */
    static BigDecimal checkedDecimal(BigDecimal number) {
        BigDecimal fitted = isDecimal(number) ? number : number.stripTrailingZeros();
        if (fitted.scale() < 0 && fitted.scale() >= -DECIMAL_SCALE_MAX) {
            fitted = fitted.setScale(0);
        }
        if (!isDecimal(fitted)) {
            throw new Misfit(Quoted.of(number.toString())
                    + " has more digits than .NET's decimal holds. Round it to 28 digits, or use a string.");
        }
        return fitted;
    }

    private static boolean isDecimal(BigDecimal number) {
        return number.scale() >= 0
                && number.scale() <= DECIMAL_SCALE_MAX
                && number.unscaledValue().abs().bitLength() <= DECIMAL_BITS;
    }

    static LocalDateTime checkedYear(LocalDateTime time) {
        if (time.getYear() < 1 || time.getYear() > 9999) {
            throw outsideDates(time);
        }
        return time;
    }

    static LocalDateTime inUtc(Instant time) {
        try {
            return checkedYear(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
        } catch (DateTimeException e) {
            throw outsideDates(time);
        }
    }

    private static Misfit outsideDates(Temporal time) {
        return new Misfit(time + " is outside .NET's dates. Use a year from 1 to 9999.");
    }

    static long ticks(LocalDateTime time) {
        return ticks(Duration.between(YEAR_ONE, checkedYear(time)));
    }

    static long ticks(Duration duration) {
        try {
            return duration.dividedBy(Duration.ofNanos(NANOS_PER_TICK));
        } catch (ArithmeticException e) {
            throw new Misfit(duration + " is too long for .NET's TimeSpan. Use at most 29,000 years.", e);
        }
    }

    static LocalDateTime dateTime(long ticks) {
        if (ticks < 0 || ticks > TICKS_MAX) {
            throw new Misfit(ticks + " ticks are outside .NET's dates. Check what the sender wrote.");
        }
        return YEAR_ONE.plus(duration(ticks));
    }

    static Duration duration(long ticks) {
        return Duration.ofSeconds(ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND * NANOS_PER_TICK);
    }

    /** A GUID's first three groups are little-endian. */
    static byte[] guidBytes(UUID id) {
        long high = id.getMostSignificantBits();
        return littleEndian(new byte[16])
                .putInt((int) (high >>> 32))
                .putShort((short) (high >>> 16))
                .putShort((short) high)
                .putLong(Long.reverseBytes(id.getLeastSignificantBits()))
                .array();
    }

    static UUID guid(ByteBuffer in) {
        long high = Integer.toUnsignedLong(in.getInt()) << 32
                | Short.toUnsignedLong(in.getShort()) << 16
                | Short.toUnsignedLong(in.getShort());
        return new UUID(high, Long.reverseBytes(in.getLong()));
    }
}
