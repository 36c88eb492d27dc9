package dev.lanner.manager.engine;

import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.delivery.Dispatchers;
import dev.lanner.manager.engine.delivery.Outbox;
import dev.lanner.manager.engine.intake.Intake;
import dev.lanner.manager.engine.peer.Forwarding;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Logins;
import dev.lanner.manager.engine.security.Security;
import dev.lanner.manager.engine.topic.Subscriptions;
import dev.lanner.manager.engine.topic.Topics;
import dev.lanner.manager.engine.transaction.Branches;
import dev.lanner.manager.engine.transaction.PreparedBranches;

/** The parts of the engine that clients and sessions work with. */
record Services(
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
        Forwarding forwarding,
        Memos memos,
        Backups backups,
        Outbox outbox) {
    Intake.Surroundings surroundings() {
        return new Intake.Surroundings(queues, topics, world, options.messageBytesMax());
    }

    Recorder recorder() {
        return world.recorder();
    }
}
