package dev.lanner.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DecoderTest {
    @Test
    void textMustBeUtf8ButMayHoldTheReplacementCharacter() {
        assertThatThrownBy(new Decoder(new byte[] {2, 'a', -1})::text).hasMessageContaining("not UTF-8");
        assertThat(new Decoder(new Encoder(8).text("a\uFFFD").toBytes()).text()).isEqualTo("a\uFFFD");
    }

    @Test
    void aSizeIsNotBelievedBeyondTheBytesThatFollow() {
        assertThat(new Decoder(new byte[] {2, 0, 0}).size()).isEqualTo(2);
        assertThatThrownBy(new Decoder(new byte[] {3, 0, 0})::size).hasMessageContaining("needs 3 bytes");
    }
}
