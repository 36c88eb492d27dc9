package dev.lanner.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BranchFormatTest {
    @ParameterizedTest
    @CsvSource({"59999, 59s", "61000, 1m 1s", "3720000, 1h 2m", "183600000, 2d 3h"})
    void ageIsShownInItsTwoLargestUnits(long millis, String shown) {
        var branch = new BranchStatus(BranchId.parse("1:01:02"), 1, BranchStatus.State.PREPARED, millis, 1, 0);

        assertThat(BranchFormat.details(branch)).contains("Age          " + shown + "\n");
    }
}
