package dev.lanner.server.trigger;

import jakarta.jms.Message;

/**
 * A trigger's action in Java. The class must be public, with a public constructor that takes nothing. Each rule that names
 * it has one instance, which a trigger that is not serialized calls from several threads at once.
 */
@FunctionalInterface
public interface TriggerHandler {
    /** The action has failed if this throws or outlasts its timeout, at which its thread is interrupted. */
    void handle(Message message, TriggerContext context) throws Exception;
}
