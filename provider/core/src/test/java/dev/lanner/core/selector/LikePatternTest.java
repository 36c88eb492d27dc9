package dev.lanner.core.selector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class LikePatternTest {
    @Test
    void patternsOfSeveralBlocksAgreeWithRegularExpressions() {
        var random = new Random(1);
        int matched = 0;
        for (int round = 0; round < 2_000; round++) {
            var text = new StringBuilder();
            var pattern = new StringBuilder();
            for (int left = random.nextInt(200); left > 0; left--) {
                char character = random.nextBoolean() ? 'a' : 'b';
                int die = random.nextInt(150);
                text.append(character);
                pattern.append(die < 2 ? '%' : die == 2 ? 'a' : die < 20 ? '_' : character);
                text.append(die < 2 || die == 3 ? "ab" : "");
            }
            boolean expected = text.toString()
                    .matches(pattern.toString().replace("%", ".*").replace('_', '.'));
            assertThat(LikePattern.compile(pattern.toString(), LikePattern.NO_ESCAPE)
                            .matches(text.toString()))
                    .as("%s LIKE %s", text, pattern)
                    .isEqualTo(expected);
            matched += expected ? 1 : 0;
        }
        assertThat(matched).isBetween(500, 1_500);
    }
}
