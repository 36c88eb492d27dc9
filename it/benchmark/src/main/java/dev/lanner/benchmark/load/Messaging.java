package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.DEPTH;

import dev.lanner.benchmark.row.Row;
import java.util.function.IntConsumer;

/** Carries numbered messages to and from a row's queue. Each sender and receiver has a connection of its own. */
public interface Messaging {
    /** The number of a message that tells the first receiver to stop. It also ends a transaction. */
    int END = -1;

    /** The messages in a transaction that only prepares or checks a row. */
    int BULK = 100;

    Sender sender(Row row) throws Exception;

    Receiver receiver(Row row) throws Exception;

    /** The end for the receiver in a given seat. Any receiver that gets it stops. */
    static int endFor(int seat) {
        return END - seat;
    }

    static boolean isEnd(int number) {
        return number < 0;
    }

    /** Fills the row's queue to its depth with new numbers. */
    default void fill(Row row, Ledger ledger) throws Exception {
        try (Sender sender = sender(row.with(BATCH, BULK))) {
            for (int sent = 0; sent < row.number(DEPTH); sent += BULK) {
                sender.send(ledger.claim(BULK), BULK);
            }
        }
    }

    interface Sender extends AutoCloseable {
        void send(int number) throws Exception;

        default void send(int first, int count) throws Exception {
            for (int i = 0; i < count; i++) {
                send(first + i);
            }
        }
    }

    interface Receiver extends AutoCloseable {
        int receive() throws Exception;

        default void receiveUntilEnd(IntConsumer handler) throws Exception {
            for (int number = receive(); !isEnd(number); number = receive()) {
                handler.accept(number);
            }
        }
    }
}
