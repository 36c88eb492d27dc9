package dev.lanner.client;

import dev.lanner.client.protocol.Subscription;
import dev.lanner.core.wire.ConsumerOperation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which of a session's listening consumers to look at next. One that has nothing rests, outside the line, until its
 * subscription stirs, so a message costs the same however many there are. Needs the lock.
 */
final class Rota {
    private final Map<ClientConsumer, Place> places = new HashMap<>();
    private final Deque<Place> line = new ArrayDeque<>();

    /** Those that rest on their credit, and have yet to say that they wait. */
    private final Deque<Place> putOff = new ArrayDeque<>();

    /** Those in the line for which the thread has waited. They keep a recalled message until the next turn starts. */
    private final Deque<Place> awaited = new ArrayDeque<>();

    private @Nullable Place current;
    private boolean waiting;
    private long turns;

    boolean isEmpty() {
        return places.isEmpty();
    }

    void add(ClientConsumer consumer) {
        Place place = places.computeIfAbsent(consumer, Place::new);
        consumer.subscription.setWatcher(place);
        place.stirred();
    }

    void remove(ClientConsumer consumer) {
        Place place = places.remove(consumer);
        consumer.subscription.setWatcher(null);
        if (place != null) {
            line.remove(place);
            putOff.remove(place);
            awaited.remove(place);
            current = current == place ? null : current;
        }
    }

    /** The consumer that has had its turn goes to the end of the line. */
    void comeBack(long nowNanos) {
        if (current != null) {
            current.subscription.wantsMore(nowNanos);
            current.lineUp();
            current = null;
        }
    }

    int lineLength() {
        return line.size();
    }

    /** Null if the line is empty. */
    @Nullable
    ClientConsumer next() {
        current = line.poll();
        if (current == null) {
            return null;
        }
        current.inLine = false;
        return current.consumer;
    }

    /** The last one from {@link #next} had no message. It asks now, so that a busy queue cannot keep it from its turn. */
    void foundNothing() {
        Place place = current;
        current = null;
        if (place == null) {
            return;
        }
        Subscription subscription = place.subscription;
        if (place.inLine || !subscription.isDelivering() || subscription.hasReadAhead()) {
            place.lineUp();
            return;
        }
        if (!subscription.isFlowing()) {
            subscription.ask(ConsumerOperation.Need.WAITING);
        } else if (!place.isPutOff) {
            place.isPutOff = true;
            putOff.add(place);
        }
        subscription.setAwaited(true);
        place.resting = true;
    }

    /** A listener is about to run, for however long. */
    void startTurn() {
        waiting = false;
        turns++;
        for (Place place = awaited.poll(); place != null; place = awaited.poll()) {
            place.isAwaited = false;
            if (!place.resting) {
                place.subscription.setAwaited(false);
            }
        }
    }

    /** The thread is about to wait. True if some consumers have put off saying so. */
    boolean startWait(boolean mayPutOff) {
        waiting = true;
        line.forEach(Place::await);
        while (!mayPutOff && !putOff.isEmpty()) {
            Place place = putOff.remove();
            place.isPutOff = false;
            place.subscription.ask(ConsumerOperation.Need.WAITING);
        }
        return !putOff.isEmpty();
    }

    private final class Place implements Subscription.Watcher {
        final ClientConsumer consumer;
        final Subscription subscription;
        boolean resting;
        boolean inLine;
        boolean isPutOff;
        boolean isAwaited;

        Place(ClientConsumer consumer) {
            this.consumer = consumer;
            subscription = consumer.subscription;
        }

        @Override
        public void stirred() {
            lineUp();
            if (resting) {
                resting = false;
                if (waiting) {
                    await();
                } else {
                    subscription.setAwaited(false);
                }
            }
        }

        @Override
        public long turns() {
            return turns;
        }

        void lineUp() {
            if (!inLine) {
                inLine = true;
                line.add(this);
            }
        }

        void await() {
            subscription.setAwaited(true);
            if (!isAwaited) {
                isAwaited = true;
                awaited.add(this);
            }
        }
    }
}
