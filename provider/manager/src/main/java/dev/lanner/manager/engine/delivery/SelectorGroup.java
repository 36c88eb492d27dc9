package dev.lanner.manager.engine.delivery;

import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.manager.engine.queue.View;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The consumers of a queue that have the same selector, and so share a view. They wait in two lines. One that has
 * stopped wanting a message is dropped when it reaches the head of its line.
 */
final class SelectorGroup {
    /** How long after two consumers have taken turns neither reads ahead, where order is kept. */
    private static final long CONTEST_MILLIS = 500;

    final String selector;
    final View view;
    final Set<Consumer> members = new LinkedHashSet<>();

    /** Consumers whose application is waiting, longest first. */
    final Set<Consumer> needy = new LinkedHashSet<>();

    /** Those among them that wait only for what is there now. */
    final Set<Consumer> impatient = new LinkedHashSet<>();

    /** Whether the last {@link MessageGroupSearch} leaves nothing to wait for. */
    boolean searchedInVain;

    private final Set<Consumer> credited = new LinkedHashSet<>();

    private @Nullable Consumer lastServed;
    private long contestedUntil;

    SelectorGroup(String selector, View view) {
        this.selector = selector;
        this.view = view;
    }

    /** Puts a consumer at the back of the lines that it is not already in. */
    void enlist(Consumer consumer) {
        if (consumer.need() != Need.NONE) {
            needy.add(consumer);
        }
        if (consumer.need() == Need.NOW) {
            impatient.add(consumer);
        }
        if (consumer.hasCredit()) {
            credited.add(consumer);
        }
    }

    void sendToBack(Consumer consumer) {
        needy.remove(consumer);
        if (credited.size() > 1) {
            credited.remove(consumer);
            enlist(consumer);
        }
    }

    void remove(Consumer consumer) {
        members.remove(consumer);
        impatient.remove(consumer);
        needy.remove(consumer);
        credited.remove(consumer);
        if (consumer.equals(lastServed)) {
            lastServed = null;
        }
    }

    void served(Consumer consumer, long now) {
        if (lastServed != null && !consumer.equals(lastServed)) {
            contestedUntil = now + CONTEST_MILLIS;
        }
        lastServed = consumer;
    }

    @Nullable
    Consumer lastServed() {
        return lastServed;
    }

    boolean isContested(long now) {
        return now < contestedUntil;
    }

    @Nullable
    Consumer firstNeedy() {
        return first(needy, consumer -> consumer.need() != Need.NONE);
    }

    @Nullable
    Consumer firstCredited() {
        return first(credited, Consumer::hasCredit);
    }

    private static @Nullable Consumer first(Set<Consumer> line, Predicate<Consumer> wants) {
        for (Iterator<Consumer> waiting = line.iterator(); waiting.hasNext(); ) {
            Consumer consumer = waiting.next();
            if (wants.test(consumer) && !consumer.isCongested()) {
                return consumer;
            }
            waiting.remove();
        }
        return null;
    }
}
