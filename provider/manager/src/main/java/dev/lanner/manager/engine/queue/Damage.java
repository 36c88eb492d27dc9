package dev.lanner.manager.engine.queue;

import dev.lanner.core.name.QueueName;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The damaged messages that have been found in one queue. They stay counted, and are not delivered. */
public final class Damage {
    public static final String ADVICE =
            "To be rid of the damage, stop the queue manager and run 'lanner store salvage'.";

    private final QueueName queue;
    private final Set<Long> keys = new HashSet<>();
    private @Nullable String where;

    Damage(QueueName queue) {
        this.queue = queue;
    }

    /** The file and offset of the last one, if there is any. */
    public @Nullable String where() {
        return where;
    }

    void skip(long key, String place) {
        keys.add(key);
        note(place);
    }

    boolean isSkipped(long key) {
        return !keys.isEmpty() && keys.contains(key);
    }

    void note(String place) {
        if (where == null) {
            System.getLogger(Damage.class.getName())
                    .log(
                            System.Logger.Level.ERROR,
                            "Queue ''{0}'' skips a damaged message: {1}. {2}",
                            queue,
                            place,
                            ADVICE);
        }
        where = place;
    }
}
