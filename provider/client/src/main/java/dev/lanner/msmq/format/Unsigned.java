package dev.lanner.msmq.format;

/**
 * Writes a number as .NET's {@code byte}, {@code ushort} or {@code uint}, which Java lacks. A {@code ulong} is a
 * {@code BigInteger}. Read back, each is the next wider Java number.
 *
 * <pre>{@code
 * FormattedBody body = formatter.write(new Unsigned(4_000_000_000L, 32)); // A uint.
 * long number = formatter.read(body, Long.class);
 * }</pre>
 *
 * @param value from 0 to the most that the bits hold
 * @param bits 8, 16 or 32
 */
public record Unsigned(long value, int bits) {
    public Unsigned {
        if (bits != 8 && bits != 16 && bits != 32) {
            throw new IllegalArgumentException("bits must be 8, 16 or 32, but was " + bits);
        }
        if (value >>> bits != 0) {
            throw new IllegalArgumentException(value + " does not fit in " + bits + " unsigned bits");
        }
    }
}
