package dev.lanner.benchmark.load;

import dev.lanner.benchmark.row.Row;

/** The workloads that do one thing at a time. An instance runs one of them. */
public final class Traffic {
    private final Messaging messaging;
    private final Row row;
    private final Ledger ledger = new Ledger();

    public Traffic(Messaging messaging, Row row) {
        this.messaging = messaging;
        this.row = row;
    }

    /** Counts messages sent. They are received only afterwards, for the check. */
    public Sample sendOnly() throws Exception {
        Sample rate;
        try (var sender = messaging.sender(row)) {
            rate = Crew.repeat(row, () -> sender.send(ledger.claim(1)));
        }
        ledger.settle(messaging, row);
        return rate;
    }

    /** Counts round trips. */
    public Sample requestReply() throws Exception {
        Row replies = row.beside("replies");
        Sample rate;
        try (var crew = new Crew()) {
            crew.start(() -> reply(replies));
            crew.start(() -> request(crew, replies));
            rate = crew.measure(row, ledger::arrivals);
        }
        ledger.settle(messaging, row);
        ledger.settle(messaging, replies);
        return rate;
    }

    /** Passes a single message. */
    public void once(Runnable onArrival) throws Exception {
        try (var sender = messaging.sender(row);
                var receiver = messaging.receiver(row)) {
            sender.send(ledger.claim(1));
            ledger.arrive(receiver.receive());
            onArrival.run();
        }
        ledger.settle(messaging, row);
    }

    private void request(Crew crew, Row replyQueue) throws Exception {
        try (var requests = messaging.sender(row);
                var replies = messaging.receiver(replyQueue)) {
            while (crew.measuring()) {
                requests.send(ledger.claim(1));
                ledger.arrive(replies.receive());
            }
            requests.send(Messaging.END);
        }
    }

    private void reply(Row replyQueue) throws Exception {
        try (var requests = messaging.receiver(row);
                var replies = messaging.sender(replyQueue)) {
            for (int number = requests.receive(); number != Messaging.END; number = requests.receive()) {
                replies.send(number);
            }
        }
    }
}
