package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MemoTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private Rig rig = new Rig();
    private WireClient client = rig.client().create("q");

    @Test
    void secondCommitWithTheSameKeyIsRolledBackEvenAfterACrash() {
        sendWith(client, "first", new Memo("k", "", "done", DAY));
        rig.crashAndRestart();
        client = rig.client();

        Users.assertRefused(ErrorCode.ALREADY_DONE, () -> sendWith(client, "again", new Memo("k", "", "other", DAY)));
        assertThat(client.texts("q")).containsExactly("first");
        assertThat(recall(client, "k")).isEqualTo("done");
    }

    @Test
    void refusedCommitLeavesNoMemo() {
        client.post("missing", Letter.of("a"), Use.SEND_IN_BATCH);
        Users.assertRefused(
                ErrorCode.QUEUE_NOT_FOUND, () -> client.await(client.postCommit(new Memo("k", "", "done", DAY))));
        assertThat(recall(client, "k")).isEmpty();
    }

    @Test
    void memoEndsAtItsTimeAndAnEmptyValueForgetsIt() {
        sendWith(client, "a", new Memo("brief", "", "1", 1000));
        sendWith(client, "b", new Memo("long", "", "2", DAY));
        rig.advance(999);
        assertThat(recall(client, "brief")).isEqualTo("1");
        rig.advance(1);
        assertThat(recall(client, "brief")).isEmpty();

        client.await(client.postCommit(new Memo("long", "2", "", DAY)));
        rig.crashAndRestart();
        assertThat(recall(rig.client(), "long")).isEmpty();
    }

    @Test
    void usersHaveTheirOwnMemosAndTheGreediestGivesWay() {
        var users = new Users(rig);
        WireClient modest = users.add("modest");
        WireClient greedy = users.add("greedy");
        modest.await(modest.postCommit(new Memo("0", "", "mine", 1000)));
        String large = "x".repeat(Memo.VALUE_LENGTH_MAX);
        for (int key = 0; key < 600; key++) {
            greedy.await(greedy.postCommit(new Memo("" + key, "", large, DAY + key)));
        }

        assertThat(recall(modest, "0")).isEqualTo("mine");
        assertThat(recall(greedy, "0")).isEmpty();
        assertThat(recall(greedy, "599")).isEqualTo(large);
    }

    static IntStream seeds() {
        return PowerCutTest.seeds();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void powerCutNeverPartsAMemoFromItsCommit(int seed) {
        rig = new Rig(seed, 32 * 1024);
        client = rig.client().create("q");
        rig.disk.cutPowerAtCall(5 + seed * 3L);
        assertThatThrownBy(() -> {
                    for (int n = 0; n < 100_000; n++) {
                        sendWith(client, n, new Memo("k", n == 0 ? "" : "" + n, "" + (n + 1), DAY));
                    }
                })
                .isNotInstanceOf(AssertionError.class);
        rig.crashAndRestart();

        client = rig.client();
        assertThat(Long.parseLong("0" + recall(client, "k")))
                .isEqualTo(client.status("q").messages());
    }

    private static void sendWith(WireClient client, Object text, Memo memo) {
        client.post("q", Letter.of(text), Use.SEND_IN_BATCH);
        client.await(client.postCommit(memo));
    }

    private static String recall(WireClient client, String key) {
        return ((Response.Text) client.call(new SessionOperation.ReadMemo(key))).text();
    }
}
