package dev.lanner.server.trigger;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Gives each matching message to one worker, once, and leaves it in the queue. */
final class Peeking implements Source {
    private final Lock turn = new ReentrantLock();
    private final Cursor cursor;

    Peeking(TriggerDefinition trigger, Client client) {
        cursor = Cursor.withHeld(client.openSession(AcknowledgeMode.AUTOMATIC), trigger.queue, trigger.rules);
    }

    @Override
    public Feed openIn(ClientSession session) {
        return this::next;
    }

    private @Nullable WholeMessage next() throws InterruptedException {
        turn.lockInterruptibly();
        try {
            WholeMessage match = cursor.step();
            if (cursor.isAtEnd()) {
                cursor.awaitArrival();
            }
            return match;
        } finally {
            turn.unlock();
        }
    }
}
