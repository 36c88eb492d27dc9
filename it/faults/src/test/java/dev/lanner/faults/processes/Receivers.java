package dev.lanner.faults.processes;

import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The receiving end of each flow but XA. */
final class Receivers {
    static final int SUBSCRIPTIONS = 2;
    private static final long WAIT_MILLIS = 1_000;

    private final Workers workers;

    Receivers(Workers workers) {
        this.workers = workers;
    }

    static JMSConsumer subscribe(JMSContext context, int copy) {
        return context.createSharedDurableConsumer(context.createTopic(Flow.PUBLISHED.queue()), "copy" + copy);
    }

    static int see(Flow flow, Message message, int copy) throws JMSException {
        int number = Cargo.unpack(message) + copy;
        Event.SEEN.tell(flow, number, message.getJMSRedelivered());
        return number;
    }

    void start(LannerConnectionFactory shop, LannerConnectionFactory hq) {
        acknowledging(shop, Flow.PLAIN, Flow.PLAIN.queue(), null);
        acknowledging(hq, Flow.OUTBOUND, Flow.OUTBOUND.queue(), null);
        acknowledging(shop, Flow.INBOUND, Flow.INBOUND.queue(), null);
        acknowledging(shop, Flow.DELAYED, Flow.DELAYED.queue(), null);
        acknowledging(shop, Flow.EXPIRING, "system$;deadletter", null);
        acknowledging(shop, Flow.POISONED, Flow.POISONED.queue() + ";poison", null);
        acknowledging(shop, Flow.SELECTED, Flow.SELECTED.queue(), "side = 0");
        acknowledging(shop, Flow.SELECTED, Flow.SELECTED.queue(), "side <> 0");
        for (int each = 0; each < SUBSCRIPTIONS; each++) {
            int copy = each;
            workers.start("receive copy " + copy, shop, CLIENT_ACKNOWLEDGE, context -> {
                JMSConsumer consumer = subscribe(context, copy);
                return () -> acknowledge(Flow.PUBLISHED, consumer.receive(WAIT_MILLIS), copy);
            });
        }
        workers.start("receive batched", shop, SESSION_TRANSACTED, context -> {
            JMSConsumer consumer = context.createConsumer(context.createQueue(Flow.BATCHED.queue()));
            return () -> receiveBatch(context, consumer);
        });
        workers.start("fail poisoned", shop, SESSION_TRANSACTED, context -> {
            JMSConsumer consumer = context.createConsumer(context.createQueue(Flow.POISONED.queue()));
            return () -> {
                if (consumer.receive(WAIT_MILLIS) != null) {
                    context.rollback();
                }
            };
        });
        workers.start("look up", shop, CLIENT_ACKNOWLEDGE, context -> () -> lookUp(context));
        workers.start("listen", shop, AUTO_ACKNOWLEDGE, Receivers::listen);
    }

    private void acknowledging(LannerConnectionFactory at, Flow flow, String queue, String selector) {
        workers.start("receive " + flow.queue(), at, CLIENT_ACKNOWLEDGE, context -> {
            JMSConsumer consumer = context.createConsumer(context.createQueue(queue), selector);
            return () -> acknowledge(flow, consumer.receive(WAIT_MILLIS), 0);
        });
    }

    private static void acknowledge(Flow flow, Message message, int copy) throws JMSException {
        if (message != null) {
            int number = see(flow, message, copy);
            try {
                message.acknowledge();
                Event.TAKEN.tell(number);
            } catch (jakarta.jms.IllegalStateException e) {
                Event.RETURNED.tell(number);
                throw e;
            }
        }
    }

    private static void receiveBatch(JMSContext context, JMSConsumer consumer) throws JMSException {
        List<Integer> numbers = new ArrayList<>();
        boolean commits = false;
        try {
            Message message = consumer.receive(WAIT_MILLIS);
            for (; message != null; message = numbers.size() < 7 ? consumer.receiveNoWait() : null) {
                numbers.add(see(Flow.BATCHED, message, 0));
            }
            commits = ThreadLocalRandom.current().nextInt(10) > 0;
        } finally {
            if (!commits) {
                numbers.forEach(Event.RETURNED::tell);
                context.rollback();
            }
        }
        if (commits) {
            try {
                context.commit();
                numbers.forEach(Event.TAKEN::tell);
            } catch (TransactionRolledBackRuntimeException e) {
                numbers.forEach(Event.RETURNED::tell);
                throw e;
            }
        }
    }

    /** Newest first, so that each is taken from behind the others. */
    private static void lookUp(JMSContext context) throws JMSException, InterruptedException {
        Queue queue = context.createQueue(Flow.LOOKED_UP.queue());
        List<String> ids = new ArrayList<>();
        try (QueueBrowser browser = context.createBrowser(queue)) {
            for (Enumeration<?> all = browser.getEnumeration(); ids.size() < 50 && all.hasMoreElements(); ) {
                ids.add(0, ((Message) all.nextElement()).getJMSCorrelationID());
            }
        }
        for (String id : ids) {
            try (JMSConsumer consumer = context.createConsumer(queue, "JMSCorrelationID = '" + id + "'")) {
                acknowledge(Flow.LOOKED_UP, consumer.receiveNoWait(), 0);
            }
        }
        TimeUnit.MILLISECONDS.sleep(200); // A browser cannot wait for a message.
    }

    private static Workers.Step listen(JMSContext context) {
        var previous = new AtomicInteger(-1);
        context.createConsumer(context.createQueue(Flow.AUTOMATIC.queue())).setMessageListener(message -> {
            try {
                if (previous.get() >= 0 && previous.get() != message.getIntProperty("n")) {
                    Event.PASSED.tell(previous.get());
                }
                previous.set(see(Flow.AUTOMATIC, message, 0));
            } catch (JMSException | AssertionError e) {
                Event.WRONG.tell(e);
            }
        });
        return () -> Thread.currentThread().join(); // The listener does the rest.
    }
}
