package dev.lanner.benchmark.load;

import java.util.function.IntConsumer;

/** Carries numbered messages. Each sender and receiver has a connection of its own. */
public interface Messaging {
    /** The number of a message that tells one receiver to stop. It also ends a transaction. */
    int END = -1;

    Sender sender(String queue, Style style) throws Exception;

    Receiver receiver(String queue, Style style) throws Exception;

    interface Sender extends AutoCloseable {
        void send(int number) throws Exception;

        default void sendBatch(int first) throws Exception {
            for (int i = 0; i < Style.BATCH; i++) {
                send(first + i);
            }
        }
    }

    interface Receiver extends AutoCloseable {
        int receive() throws Exception;

        default void receiveUntilEnd(IntConsumer handler) throws Exception {
            for (int number = receive(); number != END; number = receive()) {
                handler.accept(number);
            }
        }
    }
}
