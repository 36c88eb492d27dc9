package dev.lanner.samples.msmq;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.msmq.Message;
import dev.lanner.msmq.MessageQueue;
import dev.lanner.msmq.MessageQueueTransaction;
import dev.lanner.msmq.MessageQueueTransactionType;
import dev.lanner.msmq.MessageQueues;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;

/** Three workers count primes. A job is split into slices, and their results are gathered by its correlation id. */
public final class Workers {
    private static final String WORK = "sample-work";
    private static final String RESULTS = "sample-results";
    private static final int SLICE = 1_000;
    private static final Duration WAIT = Duration.ofSeconds(30);

    private Workers() {}

    public static void main(String[] args) {
        String url = args.length > 0 ? args[0] : "lanner:memory:sample";
        try (var queues = new MessageQueues(url);
                var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            MessageQueue results = queues.create(RESULTS, true);
            try (MessageQueue work = queues.create(WORK, true)) { // Closing it ends the workers.
                for (int worker = 0; worker < 3; worker++) {
                    work.listen(Workers::answer);
                }
                System.out.println("MessageQueue: " + withMessageQueue(work, results, 10_000) + " primes below 10000");
                System.out.println("JMS: " + withJms(context, 5_000) + " primes below 5000");
            }
            queues.delete(WORK);
            queues.delete(RESULTS);
        }
    }

    /** Taking a slice and sending its result are one transaction, so no slice is counted twice or left out. */
    private static void answer(Message slice, MessageQueueTransaction transaction) {
        int start = Integer.parseInt(slice.getBody(String.class));
        long primes = IntStream.range(start, start + SLICE)
                .filter(number -> BigInteger.valueOf(number).isProbablePrime(50))
                .count();
        Message result = new Message(Long.toString(primes));
        result.setCorrelationId(slice.getCorrelationId());
        Objects.requireNonNull(slice.getResponseQueue()).send(result, transaction);
    }

    private static int withMessageQueue(MessageQueue work, MessageQueue results, int limit) {
        String job = UUID.randomUUID().toString();
        for (int start = 0; start < limit; start += SLICE) {
            Message slice = new Message(Integer.toString(start));
            slice.setCorrelationId(job);
            slice.setResponseQueue(results);
            work.send(slice, MessageQueueTransactionType.SINGLE);
        }
        return IntStream.range(0, limit / SLICE)
                .map(slice -> Integer.parseInt(
                        results.receiveByCorrelationId(job, WAIT).getBody(String.class)))
                .sum();
    }

    private static int withJms(JMSContext context, int limit) {
        String job = UUID.randomUUID().toString();
        JMSProducer producer =
                context.createProducer().setJMSCorrelationID(job).setJMSReplyTo(context.createQueue(RESULTS));
        for (int start = 0; start < limit; start += SLICE) {
            producer.send(context.createQueue(WORK), Integer.toString(start));
        }
        try (JMSConsumer results =
                context.createConsumer(producer.getJMSReplyTo(), "JMSCorrelationID = '" + job + "'")) {
            return IntStream.range(0, limit / SLICE)
                    .map(slice -> Integer.parseInt(results.receiveBody(String.class, WAIT.toMillis())))
                    .sum();
        }
    }
}
