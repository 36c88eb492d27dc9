package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;

/** All that a user has said about a queue, and when. Times are the wall clock's. */
public record Definition(
        QueueSettings settings, QueueProperties properties, long createdMillis, long modifiedMillis, long revision) {
    /** A journal, a poison subqueue or a dead-letter queue has nowhere to move a message on to. */
    private static final QueueSettings LAST_STOP = QueueSettings.DEFAULT.withMaxAttempts(0);

    static Definition of(QueueName name, QueueSettings settings, QueueProperties properties, long nowMillis) {
        return new Definition(settings, forOrdinaryQueue(name, properties), nowMillis, nowMillis, 0);
    }

    static Definition builtIn(long nowMillis) {
        return new Definition(LAST_STOP, QueueProperties.DEFAULT, nowMillis, nowMillis, 0);
    }

    static Definition read(Decoder in) {
        return new Definition(QueueSettings.read(in), QueueProperties.read(in), in.number(), in.number(), in.number());
    }

    void write(Encoder out) {
        settings.write(out);
        properties.write(out);
        out.number(createdMillis).number(modifiedMillis).number(revision);
    }

    Definition changedTo(QueueName name, QueueSettings newSettings, QueueProperties wanted, long nowMillis) {
        if (name.isSubqueue()) {
            throw fixed(name, "A subqueue has the properties of its queue. Change those");
        }
        if (wanted.kind() != properties.kind()) {
            throw fixed(name, "A queue's kind is fixed. Create another queue");
        }
        QueueProperties retentionOnly =
                properties.withKeepMillis(wanted.keepMillis()).withKeepBytes(wanted.keepBytes());
        if (!name.isOrdinary() && !(wanted.equals(retentionOnly) && newSettings.equals(settings))) {
            throw fixed(name, "A journal or a system queue takes only a retention");
        }
        QueueProperties allowed = name.isOrdinary() ? forOrdinaryQueue(name, wanted) : wanted;
        return new Definition(newSettings, allowed, createdMillis, nowMillis, revision + 1);
    }

    /** MSMQ ignores a private queue's base priority. */
    private static QueueProperties forOrdinaryQueue(QueueName name, QueueProperties properties) {
        if (properties.hasRetention()) {
            throw fixed(
                    name,
                    "Only a journal or a system queue takes a retention. Set it on '%s;journal', or give messages a time to live"
                            .formatted(name));
        }
        return name.isPublic() ? properties : properties.withBasePriority(0);
    }

    private static LannerException fixed(QueueName name, String cause) {
        return new LannerException(
                ErrorCode.FIXED_PROPERTY, "Nothing was changed for '%s'. %s.".formatted(name, cause));
    }
}
