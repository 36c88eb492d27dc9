package dev.lanner.client;

import dev.lanner.core.wire.QueuedMessage;

/** A message with all its parts. Nobody changes the bytes, which may be the queue manager's own. */
public record WholeMessage(QueuedMessage queued, byte[] bytes) {}
