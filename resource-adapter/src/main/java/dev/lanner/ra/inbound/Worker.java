package dev.lanner.ra.inbound;

import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.jms.ContainerConnection;
import dev.lanner.ra.shared.ContainerResource;
import dev.lanner.ra.shared.Detached;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Route;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One session and one endpoint, for one shift or until something fails. It waits for messages outside transactions. */
final class Worker {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");

    /** The thread then goes back, so that beans take turns if the server has fewer threads than they want. */
    private static final long SHIFT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Activation activation;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final AtomicReference<@Nullable Received> inHand = new AtomicReference<>();
    private volatile @Nullable Shift shift;
    private volatile boolean released;

    Worker(Activation activation) {
        this.activation = activation;
    }

    void run() {
        if (claimed.compareAndSet(false, true)) {
            try {
                serve();
                activation.ended(this);
            } catch (Throwable failure) { // Whatever it is, the bean has to get its messages afterwards.
                end(failure);
            }
        }
    }

    /** Makes way for another worker, after a pause. */
    void end(Throwable cause) {
        try {
            activation.pauseAfter(cause);
        } finally {
            activation.ended(this);
        }
    }

    /** Closing the consumer ends its receive, but waits for a delivery, so another thread does it. */
    void release() {
        released = true;
        Shift running = shift;
        if (running != null) {
            Detached.run(running.consumer::close);
        }
    }

    /** True if it had not begun to run, and now never will. */
    boolean cancel() {
        return claimed.compareAndSet(false, true);
    }

    /** Takes the message back from a bean that does not return. */
    void abandon() {
        Shift running = shift;
        if (running != null) {
            running.resource.abandon();
            settle(Received::fail);
        }
    }

    private void serve() throws ResourceException {
        Route route = activation.route();
        try (Links.Link link = activation.links.share(route)) {
            serve(route, activation.prepare(route, link));
        }
    }

    private void serve(Route route, Client client) throws ResourceException {
        boolean lazy = activation.settings.lazy() && !activation.transacted;
        try (ClientSession session = client.openSession(lazy ? AcknowledgeMode.LAZY : AcknowledgeMode.AUTOMATIC)) {
            var resource = new ContainerResource(activation.links, route, session);
            MessageEndpoint endpoint =
                    activation.endpoints.createEndpoint(activation.transacted ? resource.forServer() : null);
            try {
                Shift running = new Shift(client, session, resource, endpoint);
                shift = running;
                running.run();
            } finally {
                abandon();
                endpoint.release();
            }
        }
    }

    private void settle(Consumer<Received> how) {
        Received received = inHand.getAndSet(null);
        if (received != null) {
            how.accept(received);
        }
    }

    private final class Shift {
        final Client client;
        final ClientSession session;
        final ContainerResource resource;
        final MessageEndpoint endpoint;
        final Function<WholeMessage, Message> decoder;
        final ClientConsumer consumer;

        Shift(Client client, ClientSession session, ContainerResource resource, MessageEndpoint endpoint) {
            this.client = client;
            this.session = session;
            this.resource = resource;
            this.endpoint = endpoint;
            decoder = ContainerConnection.decoder(client, activation.messages, session);
            consumer = activation.subscribe(session);
        }

        void run() throws ResourceException {
            activation.ready();
            long endNanos = System.nanoTime() + SHIFT_NANOS;
            while (!released) {
                long leftNanos = endNanos - System.nanoTime();
                if (leftNanos <= 0 && client.isConnected()) {
                    return; // Without a link the session stays, as it may have acknowledgements to repeat.
                }
                Received received = consumer.receive(Duration.ofNanos(leftNanos > 0 ? leftNanos : SHIFT_NANOS));
                if (received != null) {
                    handle(received);
                }
            }
        }

        private void handle(Received received) throws ResourceException {
            inHand.set(received);
            activation.busy();
            try {
                if (activation.transacted) {
                    deliverInTransaction(received);
                } else {
                    settle(deliver(received) ? Received::finish : Received::fail);
                }
                activation.delivered();
            } finally {
                activation.idle();
            }
        }

        /**
         * A server may fail to enlist without saying so, and may commit after a delivery has failed. Either would lose
         * the message, so neither is left to it.
         */
        private void deliverInTransaction(Received received) throws ResourceException {
            boolean delivered = false;
            try {
                endpoint.beforeDelivery(activation.onMessage);
                if (!session.isInTransaction()) {
                    throw new ResourceException("The server began no transaction with Lanner in it.");
                }
                delivered = inHand.get() != null && deliver(received); // Deactivation may have taken it back.
            } catch (NoSuchMethodException failure) {
                throw new ResourceException(failure);
            } finally {
                if (!delivered) {
                    resource.doom();
                }
                complete();
                settle(Received::putBack); // This decides nothing if the message has joined a transaction.
                session.reset();
            }
        }

        private void complete() {
            try {
                endpoint.afterDelivery();
            } catch (ResourceException | RuntimeException failure) {
                released = true; // The endpoint's state is unknown, so a new worker takes over.
                activation.notCommitted(failure);
            }
            resource.abandon();
        }

        private boolean deliver(Received received) {
            try {
                ((MessageListener) endpoint).onMessage(decoder.apply(received.message()));
                return true;
            } catch (Throwable failure) { // The server has logged what the bean threw.
                LOG.log(Level.DEBUG, "A delivery failed, and has used up an attempt.", failure);
                return false;
            } finally {
                Thread.interrupted(); // A bean may leave its thread interrupted.
            }
        }
    }
}
