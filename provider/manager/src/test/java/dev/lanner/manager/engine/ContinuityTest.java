package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.store.Storage;
import org.junit.jupiter.api.Test;

/** Ids and the clock never go back, whatever ends a run. */
class ContinuityTest {

    private final Rig rig = new Rig();
    private final WireClient client = rig.client();

    @Test
    void messageIdsAreNotGrantedAgainOnceTheFirstReservationIsUsedUp() {
        for (long ids = 0; ids < 1L << 30; ids += Response.Welcome.ID_BLOCK) {
            client.post(new SessionOperation.GrantIds(), false);
        }
        long last = ((Response.Done) client.call(new SessionOperation.GrantIds())).value();

        rig.crashAndRestart();

        assertThat(rig.client().welcome.firstId()).isGreaterThanOrEqualTo(last + Response.Welcome.ID_BLOCK);
    }

    @Test
    void queueThatIsCreatedAfterACrashSharesNothingWithAnOlderOne() {
        client.create("old").send("old", Letter.of("old"));
        rig.crashAndRestart();
        rig.client().create("new").send("new", Letter.of("new"));
        rig.crashAndRestart();

        assertThat(rig.client().texts("old")).containsExactly("old");
        assertThat(rig.client().texts("new")).containsExactly("new");
    }

    @Test
    void forgottenClientIsToldSoAfterARestart() {
        client.create("q").die();
        rig.advance(5 * 60_000);
        rig.restart();

        client.connect();

        assertThat(client.welcome.forgotten()).isTrue();
    }

    @Test
    void clockThatIsSetBackWhileStoppedDoesNotProlongALife() {
        client.create("q").send("q", Letter.of("a").living(1_000));
        rig.advance(900);
        rig.stop();
        rig.wall -= 60_000;
        rig.start();

        rig.advance(100);

        assertThat(rig.client().texts("q")).isEmpty();
    }

    @Test
    void oneTurnMaySendMoreThanARecordHolds() {
        int count = Storage.RECORD_BYTES_MAX / 200_000 + 1;
        client.create("q");
        for (int n = 0; n < count; n++) {
            client.post("q", Letter.of(n).sized(200_000), false);
        }

        assertThat(client.status("q").messages()).isEqualTo(count);
    }
}
