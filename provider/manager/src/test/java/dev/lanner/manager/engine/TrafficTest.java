package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Traffic;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrafficTest {
    private Rig rig = new Rig();
    private WireClient client = rig.client().create("q");

    @Test
    void countsRiseWithArrivalsAndReceivesAndOutliveADeletedQueue() {
        client.send("q", Letter.of("a"), Letter.of("b"), Letter.of("c").delayed(10));
        rig.advance(20);
        var reader = client.reader("q");
        reader.next();
        client.rollback();
        reader.next();
        client.commit();

        assertThat(client.status("q").traffic()).isEqualTo(new Traffic(3, 1, 20));
        assertThat(load())
                .extracting(Load::messages, Load::consumers, Load::uptimeMillis)
                .containsExactly(2L, 1, 20L);
        client.call(new QueueOperation.DeleteQueue("q"));
        assertThat(load())
                .extracting(Load::messages, Load::arrivals, Load::departures)
                .containsExactly(0L, 3L, 1L);
    }

    @Test
    void consumersShowWhoHoldsWhatAndForHowLong() {
        client.send("q", Letter.of("a"), Letter.of("b"));
        rig.client().reader("q", "region = 'north'", false);
        var reader = client.reader("q");
        long first = reader.next().ref().lookupId();
        reader.reportHanded();
        rig.advance(700);
        reader.next();

        assertThat(consumers())
                .extracting(
                        ConsumerStatus::selector,
                        ConsumerStatus::held,
                        ConsumerStatus::oldestLookupId,
                        ConsumerStatus::oldestHeldMillis)
                .containsExactly(tuple("", 2, first, 700L), tuple("region = 'north'", 0, 0L, 0L));
        reader.close();
        assertThat(consumers())
                .as("its transaction still holds them")
                .extracting(ConsumerStatus::held)
                .containsExactly(2, 0);
    }

    static IntStream seeds() {
        return PowerCutTest.seeds();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oldestAgeEqualsARecountAtAnyDepthAndPriority(int seed) {
        rig = new Rig(seed, 16 * 1024);
        client = rig.client().create("q", new QueueSettings(0, 1000, 1000, 1000, false));
        var random = new Random(seed);
        var reader = client.reader("q");
        for (int step = 0; step < 40; step++) {
            rig.advance(1 + random.nextInt(50));
            switch (random.nextInt(12)) {
                case 0 -> client.call(new QueueOperation.PurgeQueue("q"));
                case 1 -> {
                    rig.restart();
                    client = rig.client();
                    reader = client.reader("q");
                }
                case 2 -> client.rollback();
                case 3, 4, 5 -> {
                    client.rollback();
                    for (int n = random.nextInt(60); n > 0; n--) {
                        reader.next();
                    }
                }
                case 6, 7 -> client.commit();
                default -> {
                    for (int n = random.nextInt(60); n > 0; n--) {
                        client.send(
                                "q",
                                Letter.of(n)
                                        .priority(random.nextInt(10))
                                        .persistent(random.nextBoolean())
                                        .sized(300));
                        rig.skip(1);
                    }
                }
            }
            rig.tick();
            rig.settle();
            long recount = client.inventory("q", "").stream()
                    .mapToLong(message -> rig.wall - message.arrival().atMillis())
                    .max()
                    .orElse(Traffic.NO_AGE);
            assertThat(client.status("q").traffic().oldestAgeMillis())
                    .as("step %d", step)
                    .isEqualTo(recount);
        }
    }

    private Load load() {
        return ((Response.Machine) client.call(new ManagerOperation.DescribeMachine()))
                .status()
                .load();
    }

    private List<ConsumerStatus> consumers() {
        return ((Response.Consumers) client.call(new QueueOperation.ListConsumers("q"))).consumers();
    }
}
