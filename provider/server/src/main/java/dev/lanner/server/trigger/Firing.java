package dev.lanner.server.trigger;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.MessageView;
import java.util.List;

/**
 * One message in the hands of one trigger.
 *
 * @param session the one that received it, if it was received
 * @param stragglers where an action leaves a thread that it has given up on
 */
record Firing(
        TriggerDefinition trigger,
        WholeMessage message,
        Client client,
        ClientSession session,
        List<Thread> stragglers) {
    MessageView view() {
        return MessageView.of(message.bytes());
    }
}
