package dev.lanner.manager.engine;

import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Dispatchers;
import dev.lanner.manager.engine.delivery.Outbox;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Logins;
import dev.lanner.manager.engine.security.Security;
import dev.lanner.manager.engine.topic.Subscriptions;
import dev.lanner.manager.engine.topic.Topics;
import dev.lanner.manager.engine.transaction.Branches;
import dev.lanner.manager.engine.transaction.PreparedBranches;
import java.util.UUID;

/** The parts of the engine that clients and sessions work with. */
record Services(
        UUID identity,
        EngineOptions options,
        World world,
        Queues queues,
        Dispatchers dispatchers,
        Topics topics,
        Subscriptions subscriptions,
        Branches branches,
        PreparedBranches prepared,
        Security security,
        Logins logins,
        Outbox outbox) {
    Recorder recorder() {
        return world.recorder();
    }
}
