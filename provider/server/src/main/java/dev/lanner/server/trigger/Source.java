package dev.lanner.server.trigger;

import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import dev.lanner.client.WholeMessage;
import org.jspecify.annotations.Nullable;

/** Finds a trigger's messages. It takes none that no rule matches, so those are neither charged nor hidden. */
interface Source {
    /** One worker's share. It ends with the worker's session. */
    interface Feed {
        /** May wait, and may give null. Unless the trigger peeks, the session's next commit removes the message. */
        @Nullable
        WholeMessage next() throws InterruptedException;
    }

    Feed openIn(ClientSession session);

    static Source of(TriggerDefinition trigger, Client client) {
        if (!trigger.processing.retrieves()) {
            return new Peeking(trigger, client);
        } else if (trigger.rules.readBodies()) {
            return new Picking(trigger, client);
        }
        return session -> {
            ClientConsumer consumer =
                    session.subscribe(trigger.queue, trigger.rules.headers().toString());
            return () -> untilCommit(consumer.receive());
        };
    }

    static @Nullable WholeMessage untilCommit(@Nullable Received received) {
        if (received == null) {
            return null;
        }
        received.finish();
        return received.message();
    }
}
