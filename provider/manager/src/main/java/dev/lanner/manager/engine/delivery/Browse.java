package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageOperation.Way;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Backwards;
import dev.lanner.manager.engine.queue.Inventory;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.View;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The search for one page of a browser, or for one peek. It first hears from the consumers that were reading ahead, so
 * that it shows what is only read ahead and hides what an application has received.
 */
public final class Browse {
    private static final int WAIT_MILLIS_MAX = 60_000;

    private final Queue queue;
    private final Selector selector;
    private final MessageOperation.Browse request;
    private final Set<Consumer> unanswered;
    private final Reader reader;
    private final Trail trail;
    private final World world;
    private final long startedAt;
    private final Runnable lookAgain;
    private final Time.Alarm waitOver;
    private long waitUntil;

    /** Null while a step back looks for its place. */
    private @Nullable View view;

    private long after;
    private boolean steppingBack;
    private boolean ended;

    /** Whoever asked for the page. */
    public interface Reader {
        /** If it is not, it runs the action when it is. */
        boolean isReady(Runnable orLater);

        void page(List<Message> messages);

        void failed(LannerException cause);
    }

    Browse(
            Queue queue,
            Selector selector,
            MessageOperation.Browse request,
            Set<Consumer> recalled,
            Reader reader,
            Trail trail,
            World world) {
        this.queue = queue;
        this.selector = selector;
        this.request = request;
        this.unanswered = recalled;
        this.reader = reader;
        this.trail = trail;
        this.world = world;
        startedAt = world.now();
        lookAgain = queue::changed;
        waitOver = world.time().alarm(lookAgain);
        if (request.way() != Way.PREVIOUS) {
            lookAfter(Math.max(0, request.from()));
            waitUntil = startedAt + Math.min(request.waitMillis(), WAIT_MILLIS_MAX);
        }
    }

    public void stopWaiting() {
        if (!ended) {
            waitUntil = 0;
            queue.changed();
        }
    }

    void recallAnswered(Consumer consumer) {
        unanswered.remove(consumer);
    }

    boolean tryToAnswer(Set<Consumer> readingAhead) {
        if (!unanswered.isEmpty() || !queue.isAwakeThrough(startedAt) || !reader.isReady(lookAgain)) {
            return false;
        }
        if (view == null) {
            stepBack(request.from(), readingAhead);
            return false;
        }
        View open = view;
        Stream<Message> readAhead = readAhead(readingAhead)
                .filter(message -> message.key() > after && message.key() <= open.frontier())
                .filter(message -> message.hasHead() && message.matches(selector));
        List<Message> page = firstPageOf(
                request,
                Stream.concat(firstLiveOf(open).stream(), readAhead.filter(this::isLive))
                        .sorted(Comparator.comparingLong(Message::key))
                        .toList());
        if (page.isEmpty() && !open.isComplete()) {
            open.extend();
            return false;
        }
        if (request.way() == Way.PREVIOUS && (page.isEmpty() || page.get(0).key() >= request.from())) {
            if (after == 0) {
                return answer(List.of());
            }
            stepBack(after + 1, readingAhead); // The message that was found has gone meanwhile.
            return false;
        }
        if (page.isEmpty() && world.now() < waitUntil) {
            keepWaiting(open);
            return false;
        }
        return answer(page);
    }

    void fail(LannerException cause) {
        reader.failed(cause);
        end();
    }

    /** A view that has served earlier steps holds far more than this one needs. A stream would first count them all. */
    private List<Message> firstLiveOf(View open) {
        List<Message> first = new ArrayList<>();
        for (Iterator<Message> rest = open.after(after).iterator();
                rest.hasNext() && first.size() < messagesMax(request); ) {
            Message message = rest.next();
            if (isLive(message)) {
                first.add(message);
            }
        }
        return first;
    }

    private boolean isLive(Message message) {
        return !message.hasExpired(world.now());
    }

    /** As in MSMQ, a cursor that waits at the end goes to the next arrival, wherever its priority puts it. */
    private void keepWaiting(View open) {
        waitOver.ringBy(waitUntil);
        if (open.arrivalBeforeStart() != 0) {
            lookAfter(open.arrivalBeforeStart() - 1);
        }
    }

    private void stepBack(long below, Set<Consumer> readingAhead) {
        if (!steppingBack) {
            steppingBack = true;
            closeView();
            Set<Long> keys = readAhead(readingAhead).map(Message::key).collect(Collectors.toSet());
            Backwards.keyBefore(queue, below, keys, key -> {
                steppingBack = false;
                if (!ended) {
                    lookAfter(Math.max(0, key - 1));
                }
            });
        }
    }

    private Stream<Message> readAhead(Set<Consumer> readingAhead) {
        return readingAhead.stream()
                .flatMap(Consumer::readAhead)
                .map(Lease::message)
                .filter(queue::owns);
    }

    private void lookAfter(long key) {
        closeView();
        after = key;
        view = trail.follow(queue, selector, key, messagesMax(request));
        queue.changed();
    }

    private boolean answer(List<Message> page) {
        reader.page(page);
        if (view != null && request.way() == Way.NEXT && after > 0 && !page.isEmpty() && trail.keep(queue, view)) {
            view = null;
        }
        end();
        return true;
    }

    private void end() {
        ended = true;
        waitOver.cancel();
        closeView();
    }

    private void closeView() {
        if (view != null) {
            queue.closeView(view);
            view = null;
        }
    }

    private static int messagesMax(MessageOperation.Browse request) {
        return request.way() == Way.PAGE || request.way() == Way.INVENTORY ? Inventory.PAGE_ENTRIES : 1;
    }

    /** A message with later parts ends the page, because only the last one's parts can be fetched. */
    public static List<Message> firstPageOf(MessageOperation.Browse request, List<Message> messages) {
        int count = 0;
        int bytes = 0;
        while (count < Math.min(messages.size(), messagesMax(request)) && bytes < Inventory.PAGE_BYTES) {
            Message message = messages.get(count++);
            bytes += message.parts() > 1 && request.bodies() ? Inventory.PAGE_BYTES : message.headBytes();
        }
        return messages.subList(0, count);
    }
}
