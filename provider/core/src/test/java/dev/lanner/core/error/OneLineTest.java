package dev.lanner.core.error;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OneLineTest {
    @Test
    void anErrorHoldsNoControlCharacterWhateverItIsGiven() {
        assertThat(new LannerException(ErrorCode.MALFORMED, "a\nb\u001b[2J 😀")).hasMessage("a\\u000ab\\u001b[2J 😀");
    }

    @Test
    void theWordsOfALibraryAreJoinedAndCut() {
        assertThat(OneLine.shortened("at [1,2]\r\n  Message: no")).isEqualTo("at [1,2] Message: no");
        assertThat(OneLine.shortened("x".repeat(400))).hasSize(400);
        assertThat(OneLine.shortened("x".repeat(401))).isEqualTo("x".repeat(400) + "...");
        assertThat(OneLine.shortened("\0".repeat(400))).hasSize(403);
    }
}
