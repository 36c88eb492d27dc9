package dev.lanner.manager.engine.queue;

import dev.lanner.manager.engine.base.Counters;
import java.util.List;

/**
 * The four shelves of the store on which a queue keeps its entries. Delayed messages are apart, so that a scan never
 * steps over them. Express ones are apart, so that a restart drops them all by taking new shelves; a purge does the
 * same with all four.
 *
 * @param persistent the shelf for ready persistent messages; the next one is for those that wait
 * @param express the same for express messages
 */
record Shelves(long persistent, long express) {
    static Shelves fresh(Counters counters) {
        return withPersistent(counters.nextNames(2), counters);
    }

    static Shelves withPersistent(long persistent, Counters counters) {
        return new Shelves(persistent, counters.nextNames(2));
    }

    long shelfFor(Message message, boolean waiting) {
        return (message.isExpress() ? express : persistent) + (waiting ? 1 : 0);
    }

    boolean isReady(long shelf) {
        return shelf == persistent || shelf == express;
    }

    boolean isWaiting(long shelf) {
        return isReady(shelf - 1);
    }

    boolean contains(long shelf) {
        return isReady(shelf) || isWaiting(shelf);
    }

    List<Long> ready() {
        return List.of(persistent, express);
    }

    List<Long> all() {
        return List.of(persistent, persistent + 1, express, express + 1);
    }
}
