package dev.lanner.faults.processes;

import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.LannerProperties;
import jakarta.jms.CompletionListener;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** The sending end of each flow but XA, and the numbers for all. */
final class Senders {
    private static final int BATCH = 5;

    private final AtomicInteger next;
    private final long delayMillis;

    Senders(int firstNumber, Duration delay) {
        next = new AtomicInteger(firstNumber);
        delayMillis = delay.toMillis();
    }

    void start(Workers workers, LannerConnectionFactory shop, LannerConnectionFactory hq) {
        for (Flow flow : new Flow[] {Flow.PLAIN, Flow.POISONED, Flow.SELECTED, Flow.LOOKED_UP}) {
            singly(workers, shop, flow, "", producer -> producer);
        }
        singly(workers, shop, Flow.OUTBOUND, "@hq", producer -> producer);
        singly(workers, hq, Flow.INBOUND, "@shop", producer -> producer);
        singly(workers, shop, Flow.DELAYED, "", producer -> producer.setDeliveryDelay(delayMillis));
        singly(
                workers,
                shop,
                Flow.EXPIRING,
                "",
                producer -> producer.setTimeToLive(200).setProperty(LannerProperties.DEAD_LETTER, true));
        workers.start("send batched", shop, SESSION_TRANSACTED, context -> () -> sendBatch(context));
        workers.start("send automatic", shop, AUTO_ACKNOWLEDGE, context -> () -> sendAsynchronously(context));
        workers.start("send published", shop, AUTO_ACKNOWLEDGE, context -> () -> {
            int first = offer(Flow.PUBLISHED, Receivers.SUBSCRIPTIONS);
            confirm(
                    first,
                    () -> context.createProducer()
                            .send(context.createTopic(Flow.PUBLISHED.queue()), Cargo.pack(context, first)));
        });
    }

    int offer(Flow flow, int count) {
        int first = next.getAndAdd(count);
        Event.OFFERED.tell(flow, first, count);
        return first;
    }

    private void singly(
            Workers workers, LannerConnectionFactory from, Flow flow, String host, UnaryOperator<JMSProducer> options) {
        workers.start("send " + flow.queue(), from, AUTO_ACKNOWLEDGE, context -> () -> {
            int number = offer(flow, 1);
            confirm(
                    number,
                    () -> options.apply(context.createProducer())
                            .send(context.createQueue(flow.queue() + host), Cargo.pack(context, number)));
        });
    }

    private void sendBatch(JMSContext context) throws Exception {
        int first = offer(Flow.BATCHED, BATCH);
        boolean commits = false;
        try {
            for (int number = first; number < first + BATCH; number++) {
                context.createProducer()
                        .setPriority(number % 10)
                        .send(context.createQueue(Flow.BATCHED.queue()), Cargo.pack(context, number));
            }
            commits = ThreadLocalRandom.current().nextInt(10) > 0;
        } finally {
            if (commits) {
                confirm(first, context::commit);
            } else {
                Event.REFUSED.tell(first);
                context.rollback();
            }
        }
    }

    private void sendAsynchronously(JMSContext context) throws JMSException {
        int number = offer(Flow.AUTOMATIC, 1);
        context.createProducer()
                .setAsync(new CompletionListener() {
                    @Override
                    public void onCompletion(Message message) {
                        Event.SENT.tell(number);
                    }

                    @Override
                    public void onException(Message message, Exception failure) {
                        failed(number, failure);
                        Event.TROUBLE.tell(Workers.codeOf(failure), "completion", failure);
                    }
                })
                .send(context.createQueue(Flow.AUTOMATIC.queue()), Cargo.pack(context, number));
    }

    private static void confirm(int first, Workers.Step call) throws Exception {
        try {
            call.run();
            Event.SENT.tell(first);
        } catch (JMSRuntimeException e) {
            failed(first, e);
            throw e;
        }
    }

    private static void failed(int first, Exception failure) {
        if (!Workers.codeOf(failure).equals("OUTCOME_UNKNOWN")) {
            Event.REFUSED.tell(first);
        }
    }
}
