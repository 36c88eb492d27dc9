package dev.lanner.ra;

import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.TextMessage;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** A message-driven bean in its container. The container commits even after the bean throws, as real ones can. */
final class Bean implements MessageEndpointFactory {
    /** Each message as TEXT#DELIVERY_COUNT. */
    final List<String> seen = new CopyOnWriteArrayList<>();

    final AtomicInteger made = new AtomicInteger();
    final AtomicInteger live = new AtomicInteger();
    final AtomicInteger transactions = new AtomicInteger();
    final AtomicInteger unpaired = new AtomicInteger();

    /** Deliveries wait for this before their transaction begins. */
    volatile CompletableFuture<Void> container = CompletableFuture.completedFuture(null);

    private final boolean transacted;
    private final Body body;
    private final AtomicInteger faultsLeft = new AtomicInteger();
    private Fault fault;
    private Class<?> type = Bean.class;

    enum Fault {
        NO_ENDPOINT,
        BEFORE_ENLISTING,
        ENLISTS_NOTHING,
        AFTER_ENLISTING,
        AFTER_ROLLING_BACK,
        NEVER_COMPLETES
    }

    interface Body {
        void onMessage(Message message) throws Exception;
    }

    Bean(boolean transacted, Body body) {
        this.transacted = transacted;
        this.body = body;
    }

    Bean of(Class<?> beanClass) {
        type = beanClass;
        return this;
    }

    Bean failing(Fault how, int times) {
        fault = how;
        faultsLeft.set(times);
        return this;
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource) throws UnavailableException {
        if (strikes(Fault.NO_ENDPOINT)) {
            throw new UnavailableException("Not deployed yet.");
        }
        made.incrementAndGet();
        live.incrementAndGet();
        return new Endpoint(resource);
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource, long timeout) throws UnavailableException {
        return createEndpoint(resource);
    }

    @Override
    public boolean isDeliveryTransacted(Method method) {
        return transacted;
    }

    @Override
    public String getActivationName() {
        return "bean";
    }

    @Override
    public Class<?> getEndpointClass() {
        return type;
    }

    private boolean strikes(Fault at) {
        return fault == at && faultsLeft.getAndDecrement() > 0;
    }

    private final class Endpoint implements MessageEndpoint, MessageListener {
        private final XAResource resource;

        Endpoint(XAResource resource) {
            this.resource = resource;
        }

        @Override
        public void beforeDelivery(Method method) throws ResourceException {
            unpaired.incrementAndGet();
            transactions.incrementAndGet();
            container.join();
            Transaction transaction = Transaction.begin();
            failAt(Fault.BEFORE_ENLISTING);
            try {
                if (!strikes(Fault.ENLISTS_NOTHING)) {
                    transaction.enlist(resource);
                }
            } catch (XAException failure) {
                throw new ResourceException(failure);
            }
            failAt(Fault.AFTER_ENLISTING);
        }

        @Override
        public void onMessage(Message message) {
            try {
                if (message instanceof TextMessage text) {
                    seen.add(text.getText() + "#" + message.getIntProperty("JMSXDeliveryCount"));
                }
                body.onMessage(message);
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        }

        @Override
        public void afterDelivery() throws ResourceException {
            unpaired.decrementAndGet();
            Transaction transaction = Transaction.current();
            failAt(Fault.NEVER_COMPLETES);
            if (strikes(Fault.AFTER_ROLLING_BACK)) {
                transaction.rollback();
                throw new ResourceException("The database refused.");
            }
            try {
                if (transaction.rollbackOnly) {
                    transaction.rollback();
                } else {
                    transaction.commit();
                }
            } catch (XAException failure) {
                throw new ResourceException(failure);
            }
        }

        @Override
        public void release() {
            live.decrementAndGet();
        }

        private void failAt(Fault at) throws ResourceException {
            if (strikes(at)) {
                throw new ResourceException("The container failed: " + at);
            }
        }
    }
}
