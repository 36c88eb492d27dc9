package dev.lanner.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueueChangesTest {
    @Test
    void jsonHasNumbersForSizesAndTimesAndNullForNoLimit() {
        Map<String, Object> json = new HashMap<>(Map.of("journalQuotaBytes", 2048, "retryDelayMillis", 90_000));
        json.put("quotaBytes", null);

        assertThat(QueueChanges.fromJson(json)
                        .differences(
                                QueueName.parse("orders"),
                                QueueSettings.DEFAULT,
                                QueueProperties.DEFAULT.withQuotaBytes(1 << 20)))
                .containsExactly("quota 1MB -> none", "journal-quota none -> 2KB", "retry-delay 1s -> 90s");
    }

    @Test
    void jsonRefusesUnknownFieldsAndARetentionOfZero() {
        assertThatThrownBy(() -> QueueChanges.fromJson(Map.of("maxAttemps", 1))).hasMessageContaining("'maxAttempts'?");
        assertThatThrownBy(() -> QueueChanges.fromJson(Map.of("keepMillis", 0))).hasMessageContaining("every message");
        assertThatThrownBy(() -> QueueChanges.fromJson(Map.of("quotaBytes", 1.5)))
                .hasMessageContaining("whole number");
    }
}
