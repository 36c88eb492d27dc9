package dev.lanner.msmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class IdsTest {
    @Test
    void aSearchForFreeTextQuotesItAndRefusesWhatTheWireWouldChange() {
        assertThat(Ids.selectCorrelation("it's 😀")).isEqualTo("JMSCorrelationID = 'it''s 😀'");
        assertThatThrownBy(() -> Ids.selectCorrelation("order \ud83d"))
                .isInstanceOf(MessageQueueException.class)
                .hasMessageContaining("half of a surrogate pair");
    }
}
