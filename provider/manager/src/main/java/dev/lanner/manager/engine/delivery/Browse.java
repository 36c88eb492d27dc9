package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.selector.Selector;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.View;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The search for one page of a browser. It first hears from the consumers that were reading ahead, so that it shows
 * what is only read ahead and hides what an application has received.
 */
public final class Browse {
    private static final int PAGE_MESSAGES_MAX = 512;
    private static final int PAGE_BYTES_MAX = 1024 * 1024;

    private final Queue queue;
    private final View view;
    private final Set<Consumer> unanswered;
    private final Reader reader;
    private final World world;
    private final long after;
    private final long startedAt;

    /** Whoever asked for the page. */
    public interface Reader {
        void page(List<Message> messages);

        void failed(LannerException cause);
    }

    Browse(Queue queue, Selector selector, long after, Set<Consumer> recalled, Reader reader, World world) {
        this.queue = queue;
        this.after = after;
        this.unanswered = recalled;
        this.reader = reader;
        this.world = world;
        startedAt = world.now();
        view = queue.openView(selector, after);
        view.setRead(true);
        view.expect(PAGE_MESSAGES_MAX);
    }

    void recallAnswered(Consumer consumer) {
        unanswered.remove(consumer);
    }

    boolean tryToAnswer(Set<Consumer> readingAhead) {
        if (!unanswered.isEmpty() || !queue.isAwakeThrough(startedAt)) {
            return false;
        }
        Stream<Message> readAhead = readingAhead.stream()
                .flatMap(Consumer::readAhead)
                .map(Lease::message)
                .filter(message -> message.key() > after && message.key() <= view.frontier())
                .filter(message -> queue.owns(message) && message.matches(view.selector()));
        List<Message> page = firstPageOf(Stream.concat(view.after(after).stream(), readAhead)
                .filter(message -> !message.hasExpired(world.now()))
                .sorted(Comparator.comparingLong(Message::key))
                .toList());
        if (page.isEmpty() && !view.isComplete()) {
            view.extend();
            return false;
        }
        reader.page(page);
        queue.closeView(view);
        return true;
    }

    void fail(LannerException cause) {
        reader.failed(cause);
        queue.closeView(view);
    }

    private static List<Message> firstPageOf(List<Message> messages) {
        int count = 0;
        int bytes = 0;
        while (count < Math.min(messages.size(), PAGE_MESSAGES_MAX) && bytes < PAGE_BYTES_MAX) {
            Message message = messages.get(count++);
            bytes += message.parts() > 1 ? PAGE_BYTES_MAX : message.bytes();
        }
        return messages.subList(0, count);
    }
}
