package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {
    @Test
    void findsEachKindOfFault() {
        var tally = new Tally();
        tally.attempt(number -> {});
        tally.attempt(number -> {});
        for (String code : List.of("UNAVAILABLE", "OUTCOME_UNKNOWN")) {
            tally.attempt(number -> {
                throw new IllegalStateException(new JMSException("as planned", code));
            });
        }
        assertThat(tally.compareWith(List.of("1", "1", "2", "3")))
                .isEqualTo(new Tally.Faults(List.of("0"), List.of("1"), List.of("2")));
    }
}
