package dev.lanner.samples.cluster;

import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Sends and receives through a cluster of three, and kills its leader halfway. Neither side has code to reconnect. */
public final class Failover {
    private static final int WAIT_MILLIS = 60_000;

    private Failover() {}

    /** The argument, if there is one, is the number of messages. */
    public static void main(String[] args) throws Exception {
        int count = args.length == 0 ? 5_000 : Integer.parseInt(args[0]);
        List<Integer> received;
        try (var members = new Members();
                var factory = new LannerConnectionFactory(members.url() + "?createQueues=true")) {
            System.out.printf("Three members are at %s, and %s leads.%n", members.url(), members.awaitAll());
            var receiving = CompletableFuture.supplyAsync(() -> receive(factory, count));
            Duration pause = send(factory, count, members);
            System.out.printf("Now %s leads. The slowest send took %d ms.%n", members.leader(), pause.toMillis());
            received = receiving.join();
        }
        long distinct = received.stream().distinct().count();
        boolean whole = received.equals(IntStream.range(0, count).boxed().toList());
        System.out.printf(
                "Sent %d, received %d: %d lost, %d doubled%s.%n",
                count, received.size(), count - distinct, received.size() - distinct, whole ? ", all in order" : "");
        System.exit(whole ? 0 : 1);
    }

    /** Each send is persistent, and returns once two members have it on disk. Returns the time of the slowest. */
    private static Duration send(ConnectionFactory factory, int count, Members members) {
        long slowestNanos = 0;
        try (JMSContext context = factory.createContext()) {
            for (int number = 0; number < count; number++) {
                if (number == count / 2) {
                    System.out.printf("Killing %s after %d messages.%n", members.killLeader(), number);
                }
                long start = System.nanoTime();
                context.createProducer().send(context.createQueue("orders"), String.valueOf(number));
                slowestNanos = Math.max(slowestNanos, System.nanoTime() - start);
            }
        }
        return Duration.ofNanos(slowestNanos);
    }

    /** After the last message it waits a moment more, so that a second copy would show. */
    private static List<Integer> receive(ConnectionFactory factory, int count) {
        List<Integer> received = new ArrayList<>();
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("orders"));
            while (true) {
                String body = consumer.receiveBody(String.class, received.size() < count ? WAIT_MILLIS : 200);
                if (body == null) {
                    return received;
                }
                try {
                    context.commit();
                    received.add(Integer.valueOf(body));
                } catch (TransactionRolledBackRuntimeException failover) {
                    System.out.println("A receive was rolled back, so its message comes again.");
                }
            }
        }
    }
}
