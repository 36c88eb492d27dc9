package dev.lanner.conformance;

import static dev.lanner.conformance.Outcomes.NULL;
import static dev.lanner.conformance.Outcomes.OK;
import static dev.lanner.conformance.Outcomes.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lanner.conformance.BlockingCall.Kind;
import dev.lanner.conformance.Fixture.Background;
import dev.lanner.conformance.Obstacle.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Holds each blocking call at each place, disturbs it in each way, and checks how it ends, what is then in the queue, and
 * that nothing else has suffered. It runs every {@code races.stride}th case, and those whose name matches {@code races.only}.
 */
@Isolated("counts threads")
class RaceTableTest {
    /** It has no factor in common with the number of cases for one call, so each call meets other disturbances. */
    private static final int STRIDE = Integer.getInteger("races.stride", 11);

    private static final String ONLY = System.getProperty("races.only", ".*");

    /** Longer than the tests' patience, so that a wait which only a timeout ends is a failure. */
    private static final Duration LONG = Duration.ofMinutes(1);

    private static final Duration SHORT = Duration.ofMillis(250);

    private final ExecutorService threads = Executors.newFixedThreadPool(12);

    enum Disturbance {
        CLOSE_PART,
        CLOSE_SESSION,
        CLOSE_CONNECTION,
        STOP,
        INTERRUPT,
        TIMEOUT,
        RECONNECT;

        boolean closes() {
            return compareTo(STOP) < 0;
        }

        /** Whether it is a call that an application makes on some thread. */
        boolean isCall() {
            return compareTo(STOP) <= 0;
        }
    }

    @AfterEach
    void endThreads() {
        threads.shutdownNow();
    }

    @TestFactory
    Stream<DynamicTest> callEndsAsItShouldAndHarmsNothing() {
        ClientThreads before = ClientThreads.now();
        List<Case> all = cases();
        List<DynamicTest> tests = IntStream.range(0, all.size())
                .filter(index -> index % STRIDE == 0)
                .mapToObj(all::get)
                .filter(each -> each.toString().matches(ONLY))
                .map(each -> {
                    Future<?> running = threads.submit(each::run); // Side by side, because they mostly wait.
                    return dynamicTest(each.toString(), running::get);
                })
                .toList();
        return Stream.concat(tests.stream(), Stream.of(dynamicTest("no thread is left", before::awaitNoNewOnes)));
    }

    private static List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (BlockingCall call : BlockingCall.all()) {
            for (Disturbance disturbance : Disturbance.values()) {
                for (Within within : disturbance.isCall() ? List.of(Within.values()) : List.of(Within.THREAD)) {
                    for (Place place : Place.values()) {
                        boolean bounded =
                                call.timedOut() != null && !(call.kind() == Kind.LINK && place == Place.ENGINE);
                        if (bounded || disturbance != Disturbance.TIMEOUT) {
                            cases.add(new Case(call, disturbance, within, place));
                        }
                    }
                }
            }
        }
        return cases;
    }

    private record Ending(String outcome, boolean interrupted) {}

    private record Case(BlockingCall call, Disturbance disturbance, Within within, Place place) {
        @Override
        public String toString() {
            return "%s / %s / %s / %s".formatted(call, disturbance, within, place);
        }

        /** On a busy machine a short timeout may pass during the set-up already, which then needs a longer one. */
        boolean run() throws Exception {
            boolean timed = disturbance == Disturbance.TIMEOUT;
            for (Duration timeout = timed ? SHORT : LONG; ; timeout = timeout.multipliedBy(2)) {
                try (var scene = new RaceScene(place, timed ? Duration.ofMillis(20) : LONG)) {
                    Callable<?> ready;
                    try {
                        scene.connect(timeout);
                        ready = call.setUp().in(scene);
                    } catch (Exception failure) {
                        if (timed
                                && List.of("UNAVAILABLE", UNKNOWN, "ROLLED_BACK")
                                        .contains(Outcomes.of(failure))) {
                            continue;
                        }
                        throw failure;
                    }
                    check(scene, race(scene, ready));
                    return true;
                }
            }
        }

        private Ending race(RaceScene scene, Callable<?> ready) throws Exception {
            scene.stock();
            Within.Agent agent = within.agent(scene, scene.connection, scene.connection.createSession());
            if (call.kind() != Kind.LISTENER) {
                scene.obstacle.hold();
                if (place == Place.ENGINE) {
                    Fixture.begin(scene::askElsewhere).awaitRest(); // It is the one to wait inside the engine.
                }
            }
            var disturbed = new CompletableFuture<Boolean>();
            var outcome = new CompletableFuture<String>();
            Background<Ending> calling = Fixture.start(() -> {
                try {
                    outcome.complete(Outcomes.of(ready));
                } finally {
                    outcome.complete("a failure of the test");
                }
                disturbed.join();
                return new Ending(outcome.join(), Thread.interrupted());
            });
            if (call.kind() == Kind.ARRIVAL) {
                await().until(() -> outcome.isDone() || calling.isIn("awaitArrival"));
            } else {
                calling.awaitRest();
            }
            assertThat(outcome.isDone() && disturbance != Disturbance.TIMEOUT)
                    .as("ended undisturbed: %s", outcome)
                    .isFalse();

            Background<String> disturbing = agent.take(() -> disturb(scene, calling.thread()));
            if (disturbance.isCall()) {
                disturbing.awaitRest();
            } else {
                disturbing.get();
            }
            disturbed.complete(true);
            if (needsNoRelease(scene)) {
                calling.get();
            }
            scene.release();
            assertThat(disturbing.get()).as("the disturbance").isIn(outcomesOfDisturbance(scene));
            if (disturbance == Disturbance.STOP && call.kind() == Kind.ARRIVAL) {
                scene.connection.start();
            }
            return calling.get();
        }

        private void disturb(RaceScene scene, Thread caller) throws Exception {
            switch (disturbance) {
                case CLOSE_PART -> scene.part.close();
                case CLOSE_SESSION -> scene.closeSession();
                case CLOSE_CONNECTION -> scene.closeConnection();
                case STOP -> scene.connection.stop();
                case INTERRUPT -> caller.interrupt();
                case RECONNECT -> scene.obstacle.cut();
                case TIMEOUT -> {}
            }
        }

        /** A message listener may neither stop nor close its own connection, and a completion listener may not close it. */
        private boolean isForbidden(RaceScene scene) {
            boolean closesOwn = disturbance == Disturbance.CLOSE_CONNECTION && scene.queues == null;
            return switch (within) {
                case MESSAGE_LISTENER -> closesOwn || disturbance == Disturbance.STOP;
                case COMPLETION_LISTENER -> closesOwn;
                default -> false;
            };
        }

        private List<String> outcomesOfDisturbance(RaceScene scene) {
            boolean mayFindItClosed =
                    disturbance == Disturbance.STOP && call.name().startsWith("close a connection");
            String usual = isForbidden(scene) ? "NOT_ALLOWED" : OK;
            return mayFindItClosed ? List.of(usual, "CLOSED") : List.of(usual);
        }

        private boolean needsNoRelease(RaceScene scene) {
            boolean closes = disturbance.closes() && !isForbidden(scene);
            return disturbance == Disturbance.TIMEOUT
                    || (call.kind() == Kind.FUTURE && disturbance == Disturbance.CLOSE_PART)
                    || (call.kind() == Kind.ARRIVAL && (closes || disturbance == Disturbance.INTERRUPT));
        }

        private List<String> outcomes(RaceScene scene) {
            boolean waitsForMessage = call.kind() == Kind.ARRIVAL || call.kind() == Kind.FUTURE;
            if (isForbidden(scene)) {
                return List.of(OK);
            }
            return switch (disturbance) {
                case TIMEOUT -> List.of(call.timedOut());
                case RECONNECT ->
                    Stream.concat(Stream.of(OK), call.cut().stream()).toList();
                case INTERRUPT -> interrupted();
                case STOP -> call.name().equals("receiveNoWait") ? List.of(OK, NULL) : List.of(OK);
                default -> {
                    if (!waitsForMessage) {
                        yield List.of(OK, "CLOSED");
                    }
                    yield scene.queues == null
                            ? List.of(NULL)
                            : call.kind() == Kind.FUTURE
                                    ? List.of(OK, "OPERATION_CANCELED", "CLOSED")
                                    : List.of("OPERATION_CANCELED", "CLOSED");
                }
            };
        }

        private List<String> interrupted() {
            return List.of(call.kind() == Kind.ARRIVAL ? "INTERRUPTED" : OK);
        }

        private void check(RaceScene scene, Ending ending) throws Exception {
            assertThat(ending.outcome()).as("the call").isIn(outcomes(scene));
            assertThat(ending.interrupted()).as("the interrupt flag").isEqualTo(disturbance == Disturbance.INTERRUPT);

            boolean closed = call.name().startsWith("close a connection")
                    || (disturbance == Disturbance.CLOSE_CONNECTION && !isForbidden(scene));
            if (!closed) {
                await().until(() -> Outcomes.ofStep(scene::askElsewhere).equals(OK));
            }
            scene.closeConnection();
            scene.connection.close();

            List<String> left = settle(scene, ending.outcome());
            switch (ending.outcome()) {
                case OK -> assertThat(left).as("the queue").isEqualTo(call.done());
                case UNKNOWN -> assertThat(left).as("the queue").isIn(List.of(call.done(), BlockingCall.UNCHANGED));
                default -> assertThat(left).as("the queue").isEqualTo(BlockingCall.UNCHANGED);
            }
        }

        /** Decides what is left of a branch as a coordinator would, and empties the queue. */
        private List<String> settle(RaceScene scene, String outcome) throws Exception {
            if (call.name().startsWith("XA")) {
                XAResource recovery = scene.factory.recoveryResource();
                if (call.name().equals("XA prepare") && outcome.equals(OK)) {
                    recovery.commit(BlockingCall.XID, false);
                } else if (!outcome.equals(OK) || !call.name().matches("XA (commit|rollback|forget).*")) {
                    Outcomes.ofStep(() -> recovery.rollback(BlockingCall.XID));
                }
            }
            List<String> left = new ArrayList<>();
            await().until(() -> {
                scene.drain().forEach(text -> left.add(text.strip()));
                return scene.status().messages() == 0;
            });
            return left.stream().sorted().toList();
        }
    }
}
