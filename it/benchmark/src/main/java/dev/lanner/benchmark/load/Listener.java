package dev.lanner.benchmark.load;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/** Passes each message's number to a handler, and tells another thread of the end or of a failure. */
final class Listener implements MessageListener {
    private final Reader reader;
    private final IntConsumer handler;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    interface Reader {
        int numberOf(Message message) throws JMSException;
    }

    Listener(Reader reader, IntConsumer handler) {
        this.reader = reader;
        this.handler = handler;
    }

    @Override
    public void onMessage(Message message) {
        try {
            int number = reader.numberOf(message);
            if (!Messaging.isEnd(number)) {
                handler.accept(number);
            } else if (number != JmsSender.FLEETING) {
                ended.complete(true);
            }
        } catch (JMSException | RuntimeException e) {
            ended.completeExceptionally(e);
        }
    }

    void awaitEnd() throws Exception {
        ended.get();
    }
}
