package dev.lanner.core.selector;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;

/** All that a selector can see: the sender's message, and what the queue manager knows about it. */
record Candidate(MessageView message, QueuedMessage queued) {}
