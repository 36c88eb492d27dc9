package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.load.Traffic.QUEUE;

/** One queue whose consumers each select their own share of the messages. */
public final class Selectors {
    private static final int CONSUMERS = 100;
    private static final String PROPERTY = "region";

    private Selectors() {}

    /** Returns messages received a second. */
    public static double run(JmsMessaging messaging, Style style, Timing timing) throws Exception {
        var ledger = new Ledger();
        var throttle = new Throttle();
        double rate;
        try (var crew = new Crew()) {
            for (int i = 0; i < CONSUMERS; i++) {
                int region = i;
                var receiver = messaging.receiver(QUEUE, PROPERTY + " = " + region, style);
                crew.start(() -> {
                    try (receiver) {
                        receiver.receiveUntilEnd(number -> {
                            if (number % CONSUMERS != region) {
                                throw new IllegalStateException(
                                        "Message " + number + " reached the consumer of region " + region + ".");
                            }
                            throttle.onArrival(ledger.arrive(number));
                        });
                    }
                });
            }
            var sender = messaging.sender(QUEUE, style);
            crew.start(() -> {
                try (sender) {
                    do {
                        throttle.awaitRoomForBatch();
                        int first = ledger.claim(Style.BATCH);
                        for (int number = first; number < first + Style.BATCH; number++) {
                            sender.send(number, PROPERTY, number % CONSUMERS);
                        }
                    } while (crew.measuring());
                    for (int region = 0; region < CONSUMERS; region++) {
                        sender.send(Messaging.END, PROPERTY, region);
                    }
                }
            });
            rate = crew.measure(timing, ledger::arrivals);
        }
        ledger.settle(messaging, QUEUE, style);
        return rate;
    }
}
