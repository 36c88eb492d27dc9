package dev.lanner.benchmark.load;

import java.util.concurrent.atomic.AtomicInteger;

/** The steady workloads. An instance runs one of them, and returns its rate a second. */
public final class Traffic {
    static final String QUEUE = "orders";
    private static final String REPLIES = "replies";

    private final Messaging messaging;
    private final Style style;
    private final Timing timing;
    private final Ledger ledger = new Ledger();

    public Traffic(Messaging messaging, Style style, Timing timing) {
        this.messaging = messaging;
        this.style = style;
        this.timing = timing;
    }

    /** Counts messages received. */
    public double stream(int producers, int consumers) throws Exception {
        return stream(producers, consumers, Throttle.USUAL);
    }

    public double stream(int producers, int consumers, int outstandingMax) throws Exception {
        var throttle = new Throttle(outstandingMax);
        var producing = new AtomicInteger(producers);
        try (var crew = new Crew()) {
            for (int i = 0; i < consumers; i++) {
                var receiver = messaging.receiver(QUEUE, style);
                crew.start(() -> {
                    try (receiver) {
                        receiver.receiveUntilEnd(number -> throttle.onArrival(ledger.arrive(number)));
                    }
                });
            }
            for (int i = 0; i < producers; i++) {
                var sender = messaging.sender(QUEUE, style);
                crew.start(() -> {
                    try (sender) {
                        do {
                            throttle.awaitRoomForBatch();
                            sender.sendBatch(ledger.claim(Style.BATCH));
                        } while (crew.measuring());
                        if (producing.decrementAndGet() == 0) {
                            stopConsumers(sender, consumers);
                        }
                    }
                });
            }
            return settled(crew.measure(timing, ledger::arrivals), QUEUE);
        }
    }

    /** Counts messages sent. They are received only afterwards, for the check. */
    public double sendOnly() throws Exception {
        var sent = new AtomicInteger();
        try (var crew = new Crew();
                var sender = messaging.sender(QUEUE, style)) {
            crew.start(() -> {
                do {
                    sender.send(ledger.claim(1));
                    sent.incrementAndGet();
                } while (crew.measuring());
            });
            return settled(crew.measure(timing, sent::get), QUEUE);
        }
    }

    /** Counts round trips, one at a time. */
    public double requestReply() throws Exception {
        try (var crew = new Crew()) {
            crew.start(this::reply);
            crew.start(() -> request(crew));
            return settled(crew.measure(timing, ledger::arrivals), QUEUE, REPLIES);
        }
    }

    /** Passes a single message. */
    public void once(Runnable onArrival) throws Exception {
        try (var sender = messaging.sender(QUEUE, style);
                var receiver = messaging.receiver(QUEUE, style)) {
            sender.send(ledger.claim(1));
            ledger.arrive(receiver.receive());
            onArrival.run();
        }
        ledger.settle(messaging, QUEUE, style);
    }

    private void request(Crew crew) throws Exception {
        try (var requests = messaging.sender(QUEUE, style);
                var replies = messaging.receiver(REPLIES, style)) {
            do {
                requests.send(ledger.claim(1));
                ledger.arrive(replies.receive());
            } while (crew.measuring());
            requests.send(Messaging.END);
        }
    }

    private void reply() throws Exception {
        try (var requests = messaging.receiver(QUEUE, style);
                var replies = messaging.sender(REPLIES, style)) {
            for (int number = requests.receive(); number != Messaging.END; number = requests.receive()) {
                replies.send(number);
            }
        }
    }

    private static void stopConsumers(Messaging.Sender sender, int consumers) throws Exception {
        for (int i = 0; i < consumers; i++) {
            sender.send(Messaging.END);
        }
    }

    private double settled(double rate, String... queues) throws Exception {
        for (String queue : queues) {
            ledger.settle(messaging, queue, style);
        }
        return rate;
    }
}
