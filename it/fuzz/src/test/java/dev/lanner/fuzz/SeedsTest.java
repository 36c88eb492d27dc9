package dev.lanner.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.Quoted;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the targets in step with the product, without Jazzer. */
class SeedsTest {
    @ParameterizedTest
    @EnumSource
    void everySeedIsTakenAndBreaksNoRule(Targets name) throws Exception {
        Target target = name.make();
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).isNotEmpty();
        for (byte[] seed : seeds) {
            assertThat(target.check(seed))
                    .as(() -> Quoted.of(new String(seed, UTF_8)))
                    .isTrue();
        }
    }
}
