package dev.lanner.manager.engine.queue;

/** What makes a queue a subscription: the topic that fills it, and whether it outlasts its consumers. */
public record Feed(Queue topic, boolean durable) {}
