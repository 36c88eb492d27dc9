package dev.lanner.msmq.format;

import static dev.lanner.msmq.format.Samples.ID;
import static dev.lanner.msmq.format.Samples.TIME;
import static dev.lanner.msmq.format.Samples.assertRefused;
import static dev.lanner.msmq.format.Samples.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ActiveXMessageFormatterTest {
    private final MessageFormatter formatter = new ActiveXMessageFormatter();

    static Stream<Arguments> values() {
        return Stream.of(
                arguments(null, 1, ""),
                arguments((short) -2, 2, "feff"),
                arguments(258, 3, "02010000"),
                arguments(258L, 20, "0201000000000000"),
                arguments(1f, 4, "0000803f"),
                arguments(1d, 5, "000000000000f03f"),
                arguments(new BigDecimal("1.5000"), 6, "983a000000000000"),
                arguments(true, 11, "ff"),
                arguments(false, 11, "00"),
                arguments(new BigInteger("18446744073709551615"), 21, "ffffffffffffffff"),
                arguments("Hi", 31, "48006900"),
                arguments(ID, 72, "ea95f1ca5c616442ae0811a4e60194c0"),
                arguments(new byte[] {1, -1}, 0x1011, "01ff"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void bodyIsTheBareLittleEndianValueAndItsTypeSaysWhich(Object value, int bodyType, String bytes) {
        assertThat(formatter.write(value)).isEqualTo(hex(bodyType, bytes));
        assertThat(formatter.read(hex(bodyType, bytes), Object.class)).isEqualTo(value);
    }

    @Test
    void unsignedNumbersReadAsTheNextWiderOne() {
        assertThat(formatter.write(new Unsigned(255, 8))).isEqualTo(hex(17, "ff"));
        assertThat(formatter.write(new Unsigned(65_535, 16))).isEqualTo(hex(18, "ffff"));
        assertThat(formatter.write(new Unsigned(4_294_967_295L, 32))).isEqualTo(hex(19, "ffffffff"));
        assertThat(formatter.read(hex(16, "ff"), Object.class)).isEqualTo((short) 255);
        assertThat(formatter.read(hex(17, "ff"), Object.class)).isEqualTo((short) 255);
        assertThat(formatter.read(hex(18, "ffff"), Object.class)).isEqualTo(65_535);
        assertThat(formatter.read(hex(19, "ffffffff"), Object.class)).isEqualTo(4_294_967_295L);
        assertThat(formatter.read(formatter.write((byte) 7), byte.class)).isEqualTo((byte) 7);
        assertThatThrownBy(() -> new Unsigned(256, 8)).hasMessageContaining("does not fit");
    }

    @Test
    void charactersTravelAsUnsignedShortsAndStrings() {
        assertThat(formatter.write('A')).isEqualTo(hex(18, "4100"));
        assertThat(formatter.read(hex(18, "4100"), char.class)).isEqualTo('A');
        assertThat(formatter.write(new char[] {'A'})).isEqualTo(hex(31, "4100"));
    }

    @Test
    void readsComStringsAndAsciiStrings() {
        assertThat(formatter.read(hex(8, "48006900"), Object.class)).isEqualTo("Hi");
        assertThat(formatter.read(hex(30, "4869"), Object.class)).isEqualTo("Hi");
        assertRefused(() -> formatter.read(hex(30, "e5"), Object.class), "not ASCII");
    }

    @Test
    void keepsATrailingNul() {
        assertThat(formatter.read(hex(31, "48000000"), String.class)).isEqualTo("H\0");
    }

    @Test
    void anyNonZeroFirstByteIsTrue() {
        assertThat(formatter.read(hex(11, "01"), Boolean.class)).isTrue();
        assertThat(formatter.read(hex(11, "ffff"), Boolean.class)).isTrue();
        assertThat(formatter.read(hex(11, "0000"), Boolean.class)).isFalse();
    }

    @Test
    void dateIsTicksSinceTheYearOne() {
        FormattedBody epoch = hex(7, "0080b5f7f57f9f08"); // 621,355,968,000,000,000
        assertThat(formatter.write(LocalDateTime.of(1970, 1, 1, 0, 0, 0, 99))).isEqualTo(epoch);
        assertThat(formatter.read(formatter.write(TIME), Object.class)).isEqualTo(TIME);
    }

    @ParameterizedTest
    @CsvSource({"25569.75, 1970-01-01T18:00", "-1.25, 1899-12-29T06:00"})
    void readsComsDatesToo(double days, LocalDateTime time) {
        assertThat(formatter.read(new FormattedBody(7, formatter.write(days).bytes()), Object.class))
                .isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 68, 69, 768, 0x2011})
    void refusesEveryOtherBodyType(int bodyType) {
        assertThat(formatter.canRead(hex(bodyType, "00"))).isFalse();
        assertRefused(() -> formatter.read(hex(bodyType, "00"), Object.class), "body type " + bodyType);
    }

    @ParameterizedTest
    @CsvSource({"3, 010000", "3, 0100000000", "31, 480069", "11, ''", "1, 00"})
    void refusesABodyOfTheWrongLength(int bodyType, String bytes) {
        assertRefused(() -> formatter.read(hex(bodyType, bytes), Object.class), "wrong length");
    }

    @Test
    void refusesValuesThatItWouldChange() {
        assertRefused(() -> formatter.write(new BigDecimal("0.00001")), "four decimals");
        assertRefused(() -> formatter.write(new BigDecimal("1e15")), "four decimals");
        assertRefused(() -> formatter.write((byte) -1), "no sign");
        assertRefused(() -> formatter.write(Samples.UTC), "Instant is not an ActiveX value");
        assertRefused(() -> formatter.read(hex(1, ""), int.class), "holds null");
    }
}
