package dev.lanner.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.LannerException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8Test {
    @Test
    void everyCharacterReadsBack() {
        int[] all = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(character -> Character.getType(character) != Character.SURROGATE)
                .toArray();
        String text = new String(all, 0, all.length);
        byte[] bytes = Utf8.encode(text);
        assertThat(Utf8.decode(bytes, 0, bytes.length).equals(text)).isTrue();
    }

    @ParameterizedTest(name = "{index}")
    @ValueSource(strings = {"\ud83d", "\udce6", "\ud83da", "a\udce6", "\udce6\ud83d", "\ud83d\ud83d\udce6", "📦\udce6"})
    void halfOfASurrogatePairIsRefused(String text) {
        assertThatThrownBy(() -> Utf8.encode(text))
                .isInstanceOf(LannerException.class)
                .hasMessageContaining("surrogate");
    }

    @Test
    void agreesWithTheJdkOnWhatIsWellFormed() {
        byte[] edges = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5f8ff");
        Random random = new Random(2);
        for (int round = 0; round < 50_000; round++) {
            byte[] bytes = new byte[1 + random.nextInt(4)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = edges[random.nextInt(edges.length)];
            }
            boolean wellFormed = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
            assertThat(passes(bytes)).as(HexFormat.of().formatHex(bytes)).isEqualTo(wellFormed);
        }
    }

    private static boolean passes(byte[] bytes) {
        try {
            Utf8.check(bytes, 0, bytes.length);
            return true;
        } catch (LannerException e) {
            return false;
        }
    }
}
