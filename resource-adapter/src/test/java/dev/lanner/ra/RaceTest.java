package dev.lanner.ra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.EmbeddedManagers;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.SharedManagers;
import dev.lanner.ra.inbound.LannerActivationSpec;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ManagedConnection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server ends things while a bean is held at a gate, or an application's call behind a busy engine. */
@ParameterizedClass(name = "over TCP: {0}")
@ValueSource(booleans = {false, true})
class RaceTest extends InServer {
    @Parameter
    boolean tcp;

    private final CompletableFuture<Boolean> entered = new CompletableFuture<>();
    private final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    private EmbeddedManagers.Share share;

    enum Call {
        CREATE_CONSUMER,
        RECEIVE,
        SEND,
        SEND_IN_TRANSACTION
    }

    enum Ending {
        CLEANUP,
        DESTROY,
        STOP
    }

    enum Stop {
        DEACTIVATION,
        ADAPTER,
        BOTH
    }

    @BeforeEach
    void useAnEngineThatCanBeHeld() throws ResourceException {
        String name = UUID.randomUUID().toString();
        share = new SharedManagers().inMemory(name);
        url = tcp ? share.listen(Endpoint.loopback(0)) : "lanner:memory:" + name;
        admin(admin -> {
            admin.create(QueueName.parse("orders"), QueueSettings.DEFAULT);
            return true;
        });
        restartAdapter(next -> {});
    }

    @AfterEach
    void letGo() {
        gate.complete(true);
        adapter.stop();
        share.close();
    }

    static Stream<Arguments> callsAndEndings() {
        return Stream.of(Call.values())
                .flatMap(call -> Stream.of(Ending.values()).map(ending -> Arguments.of(call, ending)));
    }

    @ParameterizedTest
    @MethodSource("callsAndEndings")
    void callEndsWithItsPooledConnectionAndLeavesNothingBehind(Call call, Ending ending) throws Exception {
        ConnectionFactory factory = factory(null);
        var ready = new CompletableFuture<ManagedConnection>();
        var calling = new FutureTask<>(() -> {
            if (call == Call.SEND_IN_TRANSACTION) {
                Transaction.begin();
            }
            Connection connection = factory.createConnection();
            connection.start();
            Session session = connection.createSession();
            MessageConsumer consumer = call == Call.RECEIVE ? session.createConsumer(ORDERS) : null;
            holdEngine();
            ready.complete(pool.connection);
            try {
                switch (call) {
                    case CREATE_CONSUMER -> session.createConsumer(ORDERS);
                    case RECEIVE -> assertThat(consumer.receive()).isNull();
                    default -> session.createProducer(null).send(ORDERS, session.createTextMessage("a"));
                }
                return "OK";
            } catch (JMSException failure) {
                return failure.getErrorCode();
            }
        });
        var caller = new Thread(calling);
        caller.start();
        ManagedConnection pooled = ready.get(20, TimeUnit.SECONDS);
        awaitRest(caller, calling);

        FutureTask<Boolean> end = held(() -> {
            switch (ending) {
                case CLEANUP -> pooled.cleanup();
                case DESTROY -> pooled.destroy();
                case STOP -> adapter.stop();
            }
            return true;
        });
        gate.complete(true);
        result(end);

        String outcome = result(calling);
        assertThat(outcome).isIn("OK", "CLOSED", "ROLLED_BACK");
        eventually(() -> assertThat(status("orders").consumers()).isZero());
        assertThat(drain(ORDERS)).hasSize(call == Call.SEND && outcome.equals("OK") ? 1 : 0);
        if (ending == Ending.CLEANUP) {
            Session next = ((Connection) pooled.getConnection(null, null)).createSession();
            next.createProducer(ORDERS).send(next.createTextMessage("next"));
            assertThat(drain(ORDERS)).containsExactly("next");
        }
    }

    static Stream<Arguments> stops() {
        return Stream.of(Stop.values())
                .flatMap(stop -> Stream.of(
                        Arguments.of(stop, false, true),
                        Arguments.of(stop, true, false),
                        Arguments.of(stop, true, true)));
    }

    @ParameterizedTest
    @MethodSource("stops")
    void stopWaitsForTheDeliveryInProgress(Stop stop, boolean interrupted, boolean transacted) throws Exception {
        send(ORDERS, "a", "b");
        var bean = new Bean(transacted, message -> {
            entered.complete(true);
            gate.join();
        });
        LannerActivationSpec spec = activate(bean);
        entered.get(20, TimeUnit.SECONDS);
        Runnable deactivation = () -> adapter.endpointDeactivation(bean, spec);
        List<Runnable> steps = switch (stop) {
            case DEACTIVATION -> List.of(deactivation);
            case ADAPTER -> List.of(adapter::stop);
            case BOTH -> List.of(deactivation, adapter::stop);
        };

        List<FutureTask<Boolean>> ends = steps.stream()
                .map(step -> held(() -> {
                    if (interrupted) {
                        Thread.currentThread().interrupt();
                    }
                    step.run();
                    return Thread.interrupted();
                }))
                .toList();
        assertThat(ends).noneMatch(FutureTask::isDone);
        gate.complete(true);
        for (FutureTask<Boolean> end : ends) {
            assertThat(result(end)).as("the interrupt flag").isEqualTo(interrupted);
        }

        assertThat(bean.live).hasValue(0);
        assertThat(bean.seen).containsExactly("a#1");
        assertThat(drain(ORDERS)).containsExactly("b");
    }

    @Test
    void activationThatAStopOvertakesDeliversNothing() throws Exception {
        send(ORDERS, "a");
        var bean = new Bean(true, message -> {});
        holdEngine();
        FutureTask<LannerActivationSpec> activation = held(() -> activate(bean));
        FutureTask<Boolean> stop = held(() -> {
            adapter.stop();
            return true;
        });

        gate.complete(true);
        result(activation);
        result(stop);
        assertThat(bean.made).hasValue(0);
        assertThat(drain(ORDERS)).containsExactly("a");
    }

    /** Another link takes its welcome only once the gate opens, and the engine waits for that. */
    private void holdEngine() {
        Link link = share.connect(new Link.Receiver() {
            @Override
            public void receive(List<Response> responses) {
                entered.complete(true);
                gate.join();
            }

            @Override
            public void closed(String cause) {}
        });
        new Thread(() -> link.send(List.of(new Request.Hello(Frame.VERSION, UUID.randomUUID(), 0, false, Login.NONE))))
                .start();
        entered.join();
    }

    /** Starts the work, and returns once it waits or has ended. */
    private static <T> FutureTask<T> held(Callable<T> work) {
        var task = new FutureTask<>(work);
        var thread = new Thread(task);
        thread.start();
        awaitRest(thread, task);
        return task;
    }

    private static void awaitRest(Thread thread, FutureTask<?> task) {
        Set<Thread.State> waiting = Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING);
        eventually(() ->
                assertThat(task.isDone() || waiting.contains(thread.getState())).isTrue());
    }

    private static <T> T result(FutureTask<T> task) throws Exception {
        return task.get(20, TimeUnit.SECONDS);
    }
}
