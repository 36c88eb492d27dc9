package dev.lanner.faults.processes;

import java.util.Locale;

/** A way for numbered messages to get from a sender to a receiver. Each has a queue or topic of its name. */
enum Flow {
    /** Single sends, now and then a large one, and acknowledged receives. */
    PLAIN(true),
    /** Asynchronous sends, and a listener that acknowledges automatically. */
    AUTOMATIC(true),
    /** Transactions on both sides, of which some roll back. */
    BATCHED(false),
    /** XA on both sides, each with a row in the database. */
    XA(false),
    /** A topic with two durable subscriptions. Each copy has a number of its own. */
    PUBLISHED(false),
    /** From the shop's server to that of the headquarters. */
    OUTBOUND(true),
    INBOUND(true),
    /** Received as dead letters. */
    EXPIRING(false),
    /** Received from the poison subqueue. */
    POISONED(false),
    /** Two consumers, each with a selector. */
    SELECTED(false),
    /** Found by a browser, and then received by correlation id. */
    LOOKED_UP(false),
    /** Long delays, which keep a backlog in the index. */
    DELAYED(false);

    /** Whether first deliveries come in the order of the sends. */
    final boolean ordered;

    Flow(boolean ordered) {
        this.ordered = ordered;
    }

    String queue() {
        return name().toLowerCase(Locale.ROOT);
    }
}
