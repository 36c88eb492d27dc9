package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.conformance.Obstacle.Place;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.XAConnection;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * In each round, {@link Racer}s share a connection while they are closed, stopped, interrupted and cut off at random. A seed
 * fixes a round's choices, though not its threads' timing. It runs from {@code races.seed}, for {@code races.millis} on each transport.
 */
@Isolated("counts threads")
class RandomRaceTest extends Fixture {
    private static final int RACERS = 4;
    private static final int DISTURBANCES = 24;

    @ParameterizedTest
    @EnumSource(names = {"REQUEST", "ENGINE"})
    void everyCallEndsAndTellsTheTruth(Place place) throws Exception {
        ClientThreads before = ClientThreads.now();
        Obstacle obstacle = place.in(this);
        var neverDelays = new QueueSettings(0, Integer.MAX_VALUE, 1, 1, false);
        admin.update(QueueName.parse("orders"), settings -> neverDelays, properties -> properties);
        var disturbed = factory(obstacle.url());
        disturbed.setUserName(Obstacle.LOGIN.user());
        disturbed.setPassword(Obstacle.LOGIN.password());

        long first = Long.getLong("races.seed", 1);
        long seed = first;
        long messages = 0;
        long end = System.nanoTime()
                + Duration.ofMillis(Long.getLong("races.millis", 700)).toNanos();
        for (; seed == first || end - System.nanoTime() > 0; seed++) {
            try {
                messages += round(new Random(new Random(seed).nextLong()), disturbed.createXAConnection(), obstacle);
            } catch (Exception | AssertionError failure) {
                throw new AssertionError("Seed " + seed + " failed.", failure);
            }
        }
        System.out.printf("%s: %,d rounds, %,d messages%n", place, seed - first, messages);
        closeResources();
        before.awaitNoNewOnes();
    }

    private int round(Random random, XAConnection connection, Obstacle obstacle) throws Exception {
        closeLater(connection).start();
        boolean cuts = random.nextInt(3) == 0;
        var ledger = new Ledger();
        List<Racer> racers = IntStream.range(0, RACERS)
                .mapToObj(index -> new Racer(connection, new Random(random.nextLong()), ledger, cuts))
                .toList();
        Within within = Racer.anyOf(Within.values(), random);
        Within.Agent agent = within.agent(this, connection, connection.createSession());
        List<Background<Object>> running =
                racers.stream().map(racer -> begin(racer::run)).toList();

        int victim = random.nextInt(RACERS);
        var inListener = agent.take(() -> racers.get(victim).closeSession());
        for (int i = 0; i < DISTURBANCES; i++) {
            int chosen = random.nextInt(RACERS);
            racers.get(chosen).awaitSteps(random.nextInt(8));
            switch (random.nextInt(cuts ? 6 : 5)) {
                case 0 -> racers.get(chosen).closeConsumer();
                case 1, 2 -> racers.get(chosen).closeSession();
                case 3 -> running.get(chosen).thread().interrupt();
                case 4 -> {
                    connection.stop();
                    connection.start();
                }
                default -> obstacle.cut();
            }
        }
        var otherClose = begin(connection::close);
        begin(connection::close).get();
        otherClose.get();
        assertThat(inListener.get()).isEqualTo(Outcomes.OK);
        for (Background<Object> each : running) {
            each.get();
        }

        for (Racer racer : racers) {
            racer.finishBranches(factory.recoveryResource());
        }
        await().until(() -> {
            drain().forEach(text -> ledger.received(text.strip(), Outcomes.OK));
            return status().messages() == 0;
        });
        ledger.assertNothingIsLostDoubledOrMisreported();
        return ledger.size();
    }
}
