package dev.lanner.benchmark.load;

import java.util.ArrayList;
import java.util.List;

/** One publisher, and subscribers that must each get every message once. */
public final class FanOut {
    private static final String TOPIC = "prices";

    private FanOut() {}

    private record Subscriber(Ledger ledger, Throttle throttle) {}

    /** Returns the messages a second that reach the slowest subscriber. The first of the views also publishes. */
    public static double run(List<Messaging> views, Style style, Timing timing) throws Exception {
        List<Subscriber> subscribers = new ArrayList<>();
        try (var crew = new Crew()) {
            for (Messaging view : views) {
                var subscriber = new Subscriber(new Ledger(), new Throttle());
                subscribers.add(subscriber);
                var receiver = view.receiver(TOPIC, style);
                crew.start(() -> {
                    try (receiver) {
                        receiver.receiveUntilEnd(number -> subscriber
                                .throttle()
                                .onArrival(subscriber.ledger().arrive(number)));
                    }
                });
            }
            var publisher = views.get(0).sender(TOPIC, style);
            crew.start(() -> {
                try (publisher) {
                    do {
                        int first = 0;
                        for (Subscriber subscriber : subscribers) {
                            subscriber.throttle().awaitRoomForBatch();
                            first = subscriber.ledger().claim(Style.BATCH);
                        }
                        publisher.sendBatch(first);
                    } while (crew.measuring());
                    publisher.send(Messaging.END);
                }
            });
            double rate = crew.measure(
                    timing,
                    () -> subscribers.stream()
                            .mapToInt(subscriber -> subscriber.ledger().arrivals())
                            .min()
                            .orElseThrow());
            subscribers.forEach(subscriber -> subscriber.ledger().checkNoneLost());
            return rate;
        }
    }
}
