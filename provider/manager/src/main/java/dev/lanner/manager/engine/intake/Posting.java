package dev.lanner.manager.engine.intake;

import dev.lanner.core.wire.Passage;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message that has been checked, and the queues that will get it.
 *
 * @param addressed the queues and topics that its sender named
 * @param passage null unless it comes from a peer
 */
public record Posting(
        SessionOperation.Send send,
        Message message,
        List<Queue> addressed,
        List<Queue> targets,
        @Nullable Passage passage) {}
