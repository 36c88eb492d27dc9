package dev.lanner.msmq.format;

import static dev.lanner.msmq.format.Samples.LINE;
import static dev.lanner.msmq.format.Samples.assertRefused;
import static dev.lanner.msmq.format.Samples.hex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.msmq.format.Samples.Line;
import dev.lanner.msmq.format.Samples.Sample;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BinaryMessageFormatterTest {
    private static final String HEADER = "00 01000000 FFFFFFFF 01000000 00000000";

    private final MessageFormatter formatter = new BinaryMessageFormatter();

    @ParameterizedTest
    @MethodSource("dev.lanner.msmq.format.Samples#binary")
    void readsWhatItWrote(Sample sample) {
        assertThat(formatter.read(formatter.write(sample.written()), Object.class))
                .isEqualTo(sample.read());
    }

    @Test
    void setsBodyType768AndReadsNoOther() {
        FormattedBody body = formatter.write("Hello");
        var retyped = new FormattedBody(0, body.bytes());

        assertThat(body.bodyType()).isEqualTo(768);
        assertThat(formatter.canRead(body)).isTrue();
        assertThat(formatter.canRead(retyped)).isFalse();
        assertRefused(() -> formatter.read(retyped, String.class), "body type is 0");
    }

    @Test
    void stringIsAHeaderOneRecordAndTheEndByte() {
        assertThat(formatter.write("Hello")).isEqualTo(hex(768, HEADER + "06 01000000 05 48656C6C6F 0B"));
    }

    @Test
    void stringLengthCountsUtf8BytesInGroupsOfSevenBits() {
        assertThat(formatter.write("é".repeat(100)))
                .isEqualTo(hex(768, HEADER + "06 01000000 C801" + "C3A9".repeat(100) + "0B"));
    }

    @Test
    void objectGraphStaysBytes() {
        // The library "L", and an instance of its class "C".
        FormattedBody body = hex(768, HEADER + "0C 02000000 014C 05 01000000 0143 00000000 02000000 0B");

        assertThat(formatter.read(body, Object.class)).isEqualTo(body.bytes());
        assertThat(formatter.read(body, byte[].class)).isEqualTo(body.bytes());
        assertRefused(() -> formatter.read(body, Line.class), "never created", "byte[]");
    }

    @Test
    void refusesAStringCutShortAtAnyByte() {
        byte[] whole = formatter.write("Hello").bytes();
        for (int length = 0; length < whole.length; length++) {
            var cut = new FormattedBody(768, Arrays.copyOf(whole, length));
            assertRefused(() -> formatter.read(cut, Object.class), "ends early");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "FFFFFFFF07 0B, ends early",
        "8080808010 0B, ends early",
        "FFFFFFFFFF 0B, no valid length",
        "01 FF 0B, not UTF-8",
        "00 0B 00, more follows"
    })
    void refusesADamagedString(String rest, String words) {
        assertRefused(() -> formatter.read(hex(768, HEADER + "06 01000000" + rest), Object.class), words);
    }

    @Test
    void refusesToWriteAnythingElse() {
        assertRefused(() -> formatter.write(LINE), "XmlMessageFormatter");
        assertRefused(() -> formatter.write(null), "cannot be null");
        assertRefused(() -> formatter.write("\ud83d"), "surrogate");
    }
}
