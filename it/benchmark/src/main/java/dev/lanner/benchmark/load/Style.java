package dev.lanner.benchmark.load;

/** How messages are sent and received. */
public record Style(boolean persistent, Receipt receipt, int bodyBytes) {
    /** The messages in one transaction, and in one claim on the ledger. */
    public static final int BATCH = 100;

    public enum Receipt {
        /** By {@code receive()}, with {@code AUTO_ACKNOWLEDGE}. */
        AUTOMATIC,
        /** By a {@code MessageListener}, with {@code AUTO_ACKNOWLEDGE}. */
        LISTENER,
        /** By {@code receive()}, and both sides commit after each batch. */
        TRANSACTED
    }

    Style with(Receipt other) {
        return new Style(persistent, other, bodyBytes);
    }
}
