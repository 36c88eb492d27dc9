package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.ALONE;
import static dev.lanner.benchmark.row.Setting.EXPIRIES;
import static dev.lanner.benchmark.row.Setting.JOURNAL;
import static dev.lanner.benchmark.row.Setting.LOAD;
import static dev.lanner.benchmark.row.Setting.PRIORITIES;
import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.XAConnectionFactory;

/** What the standard API leaves to each provider. */
public interface Vendor {
    /** The queue whose messages are copied. A peer's broker is set up for it. */
    String JOURNALED = "journaled";

    /** Where a peer puts those copies. */
    String COPIES = "copies";

    /** Starts the names of queues that are searched or browsed, for a broker that must be set up for that. */
    String SEARCHED = "searched.";

    /** The same, for queues that have priorities or expiries. */
    String MIXED = "mixed.";

    /** Gives the row a queue that no other row uses. */
    static Row withOwnQueue(Row row) {
        String kind =
                row.is(LOAD, "correlation", "browse") ? SEARCHED : row.is(PRIORITIES) || row.is(EXPIRIES) ? MIXED : "";
        return row.is(ALONE) ? row : row.with(QUEUE, row.is(JOURNAL) ? JOURNALED : kind + row.name());
    }

    /** One that is tuned for the row. */
    ConnectionFactory factory(Row row) throws Exception;

    default XAConnectionFactory xaFactory(Row row) throws Exception {
        return (XAConnectionFactory) factory(row);
    }

    void purge(Row row) throws Exception;

    /** Returns the name of the queue that gets a copy of each message of {@link #JOURNALED}. */
    default String startJournal() {
        return COPIES;
    }

    /** If not, the consumer must send them. */
    default boolean makesReceipts() {
        return false;
    }

    default void askForReceipt(Message message, String queue) throws JMSException {}

    default void delay(MessageProducer producer, Message message, long delayMs) throws JMSException {
        producer.setDeliveryDelay(delayMs);
    }

    /** Whether its browser may say that there are no more messages while some are on their way, and must be asked again. */
    default boolean browserPauses() {
        return false;
    }
}
