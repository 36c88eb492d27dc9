package dev.lanner.benchmark.row;

import java.util.List;
import java.util.Locale;

/** What a row can say. Each has its default, and then any other choices. One without a default is on when it is named. */
public enum Setting {
    // The work.
    LOAD(
            "stream",
            "send",
            "request",
            "latency",
            "temporary",
            "xa-bare",
            "xa",
            "browse",
            "correlation",
            "by-id",
            "cursor",
            "purge",
            "commands",
            "backlog",
            "deep",
            "cold-start",
            "idle",
            "hub"),
    /** The API: JMS, MessageQueue, HTTP, or Spring's template or listener container. */
    VIA("jms", "api", "http", "template", "container"),
    /** Non-persistent messages. */
    EXPRESS,
    /** Both sides commit after so many messages. With 0 there are no transactions. */
    BATCH("0"),
    /** A {@code MessageListener} in place of {@code receive()}. */
    LISTENER,
    /** The message-driven bean gets a transaction for each message. */
    TRANSACTED_BEAN,

    // The message.
    /** Its size in bytes. */
    BODY("1024"),
    TYPE("bytes", "text", "map", "object"),
    PROPERTIES("0"),
    /** Each of the ten in turn. */
    PRIORITIES,
    /** Every tenth message waits for up to 100 ms. */
    DELAYS,
    /** Each message has its own lifetime of over an hour. With every tenth goes one more that lives for 1 ms. */
    EXPIRIES,
    /** The number of values of {@code JMSXGroupID}. */
    GROUPS("0"),

    // The shape. Each producer, consumer and subscriber has its own connection.
    PRODUCERS("1"),
    CONSUMERS("1"),
    /** A topic in place of a queue. They subscribe durably unless messages are express. */
    SUBSCRIBERS("0"),
    /** The producer sends to each in turn. More than one needs a listener. */
    QUEUES("1"),
    /** The messages that are in the queue before the clock starts, or with which it is filled. */
    DEPTH("0"),
    /** Producers pause at so many messages that have not arrived, beyond the depth. */
    OUTSTANDING("5000"),
    /** Each consumer selects its own share of the messages. */
    SELECTORS,
    /** The consumer rolls each batch back once. */
    ROLLBACK,
    /** Each receive causes a receipt, which another consumer takes. */
    RECEIPTS,
    /** Each message causes a copy, which another consumer takes. */
    JOURNAL,
    /** One message in so many also goes to a queue that nobody reads, so that no journal file empties by itself. */
    STRAGGLERS("0"),

    // The processes.
    LINK("tcp", "tls", "embedded", "forward", "cluster", "wildfly", "payara"),
    /** The way to the broker to which the first one forwards. */
    LINE("direct", "delayed", "down"),
    /** The broker's. */
    HEAP("2g"),
    /** The row shares its JVMs and its store with no other. */
    ALONE,
    /** The least time that a flush takes. */
    FLUSH_MS("0"),
    ON("lanner,artemis,classic"),
    /** Of those, the providers that a survey has time for. */
    SURVEY("lanner,artemis,classic"),

    // The judgement. A row does not take these from the one that it is like.
    /** Lanner's rate should be so many times the faster peer's. */
    GOAL("2"),
    /** The do-nothing provider runs too, and Lanner should reach 80% of its rate. */
    FLOOR,
    /** The row whose peers stand in, because it is what their users would do. */
    PEERS_FROM(""),
    /** The row of which this one is ten times the size. */
    TEN_TIMES(""),
    /** The row of whose peak rate a latency row offers half. */
    HALF_OF(""),

    // The clock, which Pace sets.
    WARM_UP_LEAST_MS("0"),
    WARM_UP_MOST_MS("0"),
    /** Makes both longer, for code that keeps the JIT compiler busy. */
    WARM_UP_TIMES("1"),
    /** Another queue is filled and drained for the length of a warm-up, before the fill and again before the drain. */
    REHEARSED,
    /** The warm-up compares rates over such windows. */
    WINDOW_MS("1"),
    MEASURE_MS("1"),
    /** How long latencies are recorded. */
    LATENCY_MS("1"),
    /** How long a server rests, and then how long it is watched. */
    IDLE_MS("1"),
    /** A row fails if no message moves for this long. */
    PATIENCE_MS("60000"),
    /** A row fails if it takes longer. */
    LIMIT_MS("3600000"),

    // What the benchmark fills in.
    NAME(""),
    GROUP(""),
    QUEUE("orders"),
    /** Which of the consumers or subscribers this is. */
    SEAT("0"),
    /** Messages a second, in a latency row. */
    OFFERED("0");

    private final String fallback;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> otherChoices;

    Setting() {
        this("false", "true");
    }

    Setting(String fallback, String... otherChoices) {
        this.fallback = fallback;
        this.otherChoices = List.of(otherChoices);
    }

    static Setting named(String key) {
        for (Setting setting : values()) {
            if (setting.toString().equals(key)) {
                return setting;
            }
        }
        throw new IllegalArgumentException("There is no setting '" + key + "'. There are " + List.of(values()) + ".");
    }

    String fallback() {
        return fallback;
    }

    void check(String value) {
        if (!otherChoices.isEmpty() && !value.equals(fallback) && !otherChoices.contains(value)) {
            throw new IllegalArgumentException(
                    "'%s' must be %s or one of %s, but was '%s'.".formatted(this, fallback, otherChoices, value));
        }
        if (fallback.matches("\\d+") && !value.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'%s' must be a whole number, but was '%s'.".formatted(this, value));
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
