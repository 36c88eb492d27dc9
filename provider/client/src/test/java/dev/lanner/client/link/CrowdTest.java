package dev.lanner.client.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrowdTest {
    @ParameterizedTest
    @CsvSource({"0, 4", "10, 4", "100, 20", "1000, 160", "100000, 160"})
    void timersStretchWithTheBusyConnectionsUpToABound(int connections, long millis) {
        Crowd.count(connections);
        try {
            assertThat(Crowd.stretched(4)).isEqualTo(millis);
        } finally {
            Crowd.count(-connections);
        }
    }
}
