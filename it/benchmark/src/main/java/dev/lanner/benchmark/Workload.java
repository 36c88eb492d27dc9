package dev.lanner.benchmark;

import static dev.lanner.benchmark.load.Style.Receipt.AUTOMATIC;
import static dev.lanner.benchmark.load.Style.Receipt.LISTENER;
import static dev.lanner.benchmark.load.Style.Receipt.TRANSACTED;

import dev.lanner.benchmark.load.Style;
import java.util.Locale;

/** The rows of the report, and how they differ. {@link ClientMain} gives each its traffic. */
enum Workload {
    DURABLE_1,
    SEND_ONLY,
    DURABLE_16,
    TX_BATCH,
    EXPRESS,
    RR_EXPRESS,
    RR_DURABLE,
    DURABLE_1_LISTENER,
    EXPRESS_LISTENER,
    BACKLOG,
    CORRELATION,
    TOPIC_EXPRESS,
    TOPIC_DURABLE,
    SELECTORS,
    SPRING_TEMPLATE,
    SPRING_LISTENER,
    XA_BARE,
    XA,
    MDB,
    MDB_TX,
    DURABLE_1_EMBEDDED,
    TX_BATCH_EMBEDDED,
    EXPRESS_EMBEDDED,
    DURABLE_1_API,
    TX_BATCH_API,
    EXPRESS_API,
    HTTP_SEND,
    HTTP_DURABLE_1,
    LOOK_UP,
    COLD_START,
    CORRELATION_DEEP,
    DEEP,
    TOPIC_DEEP,
    FORWARD,
    FORWARD_DELAYED,
    FORWARD_SEND_UP,
    FORWARD_SEND_DOWN,
    FORWARD_DEEP,
    HUB_IDLE;

    boolean runsOn(Provider provider) {
        return switch (this) {
            case DURABLE_1, SEND_ONLY, RR_EXPRESS, RR_DURABLE, XA_BARE -> provider != Provider.IDLE;
            case XA -> true;
            case MDB, MDB_TX, FORWARD, FORWARD_DELAYED -> provider == Provider.LANNER || provider == Provider.ARTEMIS;
            case DURABLE_1_API,
                    TX_BATCH_API,
                    EXPRESS_API,
                    HTTP_SEND,
                    HTTP_DURABLE_1,
                    LOOK_UP,
                    CORRELATION_DEEP,
                    DEEP,
                    TOPIC_DEEP,
                    FORWARD_SEND_UP,
                    FORWARD_SEND_DOWN,
                    FORWARD_DEEP,
                    HUB_IDLE -> provider == Provider.LANNER;
            default -> provider == Provider.LANNER || provider.isPeer();
        };
    }

    boolean embedded() {
        return switch (this) {
            case DURABLE_1_EMBEDDED, TX_BATCH_EMBEDDED, EXPRESS_EMBEDDED, COLD_START, MDB, MDB_TX -> true;
            default -> false;
        };
    }

    /** The rows that reach a broker through JMS and a socket. */
    boolean canBeSecure() {
        return switch (this) {
            case DURABLE_1_API, TX_BATCH_API, EXPRESS_API, LOOK_UP, HUB_IDLE -> false;
            default -> !embedded() && !forwards() && !usesHttp();
        };
    }

    /** The rows with a second broker. */
    boolean forwards() {
        return switch (this) {
            case FORWARD, FORWARD_DELAYED, FORWARD_SEND_UP, FORWARD_SEND_DOWN, FORWARD_DEEP -> true;
            default -> false;
        };
    }

    boolean usesHttp() {
        return this == HTTP_SEND || this == HTTP_DURABLE_1;
    }

    boolean usesSpring() {
        return this == SPRING_TEMPLATE || this == SPRING_LISTENER;
    }

    boolean isDeep() {
        return this == DEEP || this == TOPIC_DEEP || this == FORWARD_DEEP;
    }

    boolean inWildFly() {
        return this == MDB || this == MDB_TX;
    }

    boolean persistent() {
        return switch (this) {
            case EXPRESS, RR_EXPRESS, EXPRESS_LISTENER, EXPRESS_EMBEDDED, EXPRESS_API, TOPIC_EXPRESS, SELECTORS ->
                false;
            default -> true;
        };
    }

    Style.Receipt receipt() {
        return switch (this) {
            case TX_BATCH,
                    TX_BATCH_EMBEDDED,
                    TX_BATCH_API,
                    BACKLOG,
                    DEEP,
                    TOPIC_DEEP,
                    SPRING_LISTENER,
                    FORWARD,
                    FORWARD_DELAYED,
                    FORWARD_DEEP -> TRANSACTED;
            case DURABLE_1_LISTENER, EXPRESS_LISTENER -> LISTENER;
            default -> AUTOMATIC;
        };
    }

    int bodyBytes() {
        return persistent() && !isDeep() ? 1024 : 256;
    }

    int depth() {
        return switch (this) {
            case CORRELATION -> 100_000;
            case BACKLOG, CORRELATION_DEEP, LOOK_UP -> 1_000_000;
            case DEEP -> 10_000_000;
            case TOPIC_DEEP, FORWARD_DEEP -> 5_000_000;
            default -> 0;
        };
    }

    /** Narayana, H2 and WildFly keep the JIT compiler busy for about this long on two cores. */
    double warmUpSeconds() {
        return this == XA || inWildFly() ? 30 : 4;
    }

    String brokerHeap() {
        return switch (this) {
            case BACKLOG -> "256m";
            case DEEP, TOPIC_DEEP, FORWARD_DEEP -> "128m";
            default -> Jvms.USUAL_HEAP;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
