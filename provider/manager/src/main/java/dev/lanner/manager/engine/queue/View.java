package dev.lanner.manager.engine.queue;

import dev.lanner.core.selector.Selector;
import dev.lanner.manager.engine.base.Memory;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Entry;
import dev.lanner.manager.store.Query;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The start of a queue as one selector sees it: every available message that matches, up to a key called the frontier.
 * What lies beyond is read from the store when it is wanted. An arrival before the frontier is added at once, which is
 * why priority holds at any depth, and why a selector scans the backlog once and then only follows arrivals.
 *
 * <p>An express message without an entry lives in the queue's front view alone, so leaving that view stores it.
 */
public final class View {
    private static final long END = Long.MAX_VALUE;
    private static final int FIRST_PAGE_ENTRIES = 8;
    private static final int PAGE_ENTRIES_MAX = 2048;
    private static final int PAGE_BYTES_MAX = 1024 * 1024;

    /** Enough to serve a consumer that comes soon, without caching a backlog that nobody reads. */
    private static final int UNREAD_BYTES_MAX = 128 * 1024;

    /** Up to this many cached messages, testing each is quicker than asking the store's secondary index. */
    private static final int FEW = 256;

    private final Queue queue;
    private final Selector selector;
    private long start;
    /** No message after this key can match. */
    private final long end;

    private long firstNewSequence;
    private final World world;
    private final NavigableMap<Long, Message> messages = new TreeMap<>();
    private long frontier;
    private long bytes;
    private int pageEntries = FIRST_PAGE_ENTRIES;
    private boolean read;

    /** Whether {@link Views} has it among those that have changed. */
    boolean noted;

    /** While a scan is under way, arrivals are kept up to {@link #ceiling} too, because the scan may miss them. */
    private @Nullable Object scan;

    private long ceiling;
    private long arrivalBeforeStart;

    /** The view ignores keys up to {@code start}. */
    View(Queue queue, Selector selector, long start, World world) {
        this.queue = queue;
        this.selector = selector;
        long key = Scans.onlyKeyOf(selector);
        end = key == 0 ? END : key;
        this.start = end == END ? start : Math.max(start, end - 1);
        frontier = this.start;
        firstNewSequence = world.counters().peekSequence();
        this.world = world;
    }

    public Selector selector() {
        return selector;
    }

    /** Says whether anyone reads from the view, which decides how much it caches. */
    public void setRead(boolean read) {
        this.read = read;
    }

    boolean isRead() {
        return read;
    }

    /** Loads this many at a time from the start, instead of beginning with a few. */
    public void expect(int messages) {
        pageEntries = messages;
    }

    /** Makes it what a view opened at this key would be, and keeps what it has loaded. False if it does not reach there. */
    public boolean skipTo(long key) {
        if (key < start || key > frontier) {
            return false;
        }
        while (!messages.isEmpty() && messages.firstKey() <= key) {
            account(-1, messages.pollFirstEntry().getValue());
        }
        start = key;
        firstNewSequence = world.counters().peekSequence();
        arrivalBeforeStart = 0;
        return true;
    }

    /** The next message, or null if there is none or it has yet to be loaded. */
    public @Nullable Message first() {
        Map.Entry<Long, Message> first = messages.firstEntry();
        return first == null || first.getKey() > frontier ? null : first.getValue();
    }

    /** The messages that are known to come next, after this key. */
    public Collection<Message> after(long key) {
        return key >= frontier
                ? List.of()
                : messages.subMap(key, false, frontier, true).values();
    }

    public long frontier() {
        return frontier;
    }

    /** Whether nothing lies beyond the frontier. */
    public boolean isComplete() {
        return frontier >= end;
    }

    /** Whether it may load more although its messages are not being taken. */
    public boolean mayGrow() {
        return !isComplete() && bytes < pageBytes() && world.memory().hasCacheToSpare();
    }

    /** The key of a match that has arrived before the view's start since it was opened, or 0. */
    public long arrivalBeforeStart() {
        return arrivalBeforeStart;
    }

    /** Every cached message from this key on, even beyond the frontier. */
    Stream<Message> cachedFrom(long key) {
        return messages.tailMap(key, true).values().stream();
    }

    @Nullable
    Message firstCachedFrom(long key) {
        Map.Entry<Long, Message> first = messages.ceilingEntry(key);
        return first == null ? null : first.getValue();
    }

    @Nullable
    Message cached(long key) {
        return messages.get(key);
    }

    /** The highest cached key below this one, or 0. */
    long keyBefore(long key) {
        return Objects.requireNonNullElse(messages.lowerKey(key), 0L);
    }

    /** Loads the next page if the view is about to run dry. The queue counts as changed when it has come. */
    public void prefetch() {
        if (messages.size() <= pageEntries / 2 && bytes < pageBytes()) {
            extend();
        }
    }

    /** Moves the frontier on, now if the front view has what is needed, and otherwise by a scan of the store. */
    public void extend() {
        if (isComplete() || scan != null) {
            return;
        }
        View front = queue.front();
        if (front.frontier > frontier && (selector.pin() == null || end != END || front.messages.size() <= FEW)) {
            copyFrom(front);
            queue.changed(this);
        } else {
            startScan();
        }
        pageEntries = Math.min(PAGE_ENTRIES_MAX, pageEntries * 4);
    }

    private int pageBytes() {
        return (int) Math.min(PAGE_BYTES_MAX, world.memory().viewBytesMax() / 2);
    }

    private void copyFrom(View front) {
        int room = pageEntries;
        for (Message message : front.after(frontier)) {
            if (message.key > end) {
                break;
            }
            if (message.matches(selector)) {
                add(message);
                if (--room == 0) {
                    frontier = message.key;
                    return;
                }
            }
        }
        frontier = front.frontier;
    }

    private void startScan() {
        Object thisScan = new Object();
        scan = thisScan;
        ceiling = END;
        long after = frontier;
        Query.Scan query = Scans.of(queue, queue.shelves().ready(), selector, after, pageEntries, pageBytes());
        queue.coldReads().read(query, (page, changed) -> {
            if (thisScan.equals(scan)) {
                finishScan(after, page, changed);
            }
        });
    }

    private void finishScan(long after, Query.Page page, ColdReads.Changes changed) {
        scan = null;
        frontier = Math.min(page.reached(), ceiling);
        for (Query.Found found : page.found()) {
            Entry entry = found.entry();
            if (entry.key() > frontier || changed.outdates(entry) || !queue.isAvailable(entry)) {
                continue;
            }
            Message message = Scans.messageOf(found, queue, selector);
            if (message != null && !queue.damage().isSkipped(message.key)) {
                add(message);
            }
        }
        if (this != queue.front()) {
            queue.front().inMemoryOnly(after, frontier).stream()
                    .filter(message -> message.matches(selector))
                    .forEach(this::add);
        }
        evictAfter(frontier);
    }

    void offer(Message message) {
        if (message.key <= start) {
            boolean isNew = end == END && arrivalBeforeStart == 0 && message.sequence() >= firstNewSequence;
            if (isNew && (selector.selectsAll() || (message.hasHead() && message.matches(selector)))) {
                arrivalBeforeStart = message.key;
            }
            return;
        }
        if (message.key > (scan == null ? frontier : ceiling)) {
            evicted(message);
        } else if (!message.hasHead()) {
            forgetFrom(message.key);
        } else if (message.matches(selector)) {
            add(message);
            trimTo(read || message.isExpress() ? world.memory().viewBytesMax() : UNREAD_BYTES_MAX);
        }
    }

    /** Returns whether it had the message. */
    boolean withdraw(long key) {
        Message message = messages.remove(key);
        if (message != null) {
            account(-1, message);
        }
        return message != null;
    }

    /** Pulls the frontier back to just before this key. */
    void forgetFrom(long key) {
        frontier = Math.min(frontier, key - 1);
        ceiling = Math.min(ceiling, key - 1);
        evictAfter(key - 1);
        queue.changed(this);
    }

    /** Also lowers the page size, or the next prefetch would load again what has just been evicted. */
    void halve() {
        trimTo(bytes / 2);
        pageEntries = Math.max(1, Math.min(pageEntries, messages.size()));
        if (!read && messages.size() == 1) {
            evictAll();
        }
    }

    void evictAll() {
        if (!messages.isEmpty()) {
            forgetFrom(messages.firstKey());
        }
    }

    /** Drops everything, because the queue is empty or the view is no longer used. */
    void clear() {
        world.memory().cache(-bytes);
        bytes = 0;
        messages.clear();
        frontier = END;
        scan = null;
    }

    List<Message> inMemoryOnly(long after, long through) {
        if (!queue.totals().hasExpress() || after >= through) {
            return List.of();
        }
        return messages.subMap(after, false, through, true).values().stream()
                .filter(message -> !message.hasEntry())
                .toList();
    }

    /** Keeps the first message whatever its size, so that a reader always gets on. */
    private void trimTo(long bytesMax) {
        while (bytes > bytesMax && messages.size() > 1) {
            forgetFrom(messages.lastKey());
        }
    }

    private void evictAfter(long key) {
        while (!messages.isEmpty() && messages.lastKey() > key) {
            Message last = messages.pollLastEntry().getValue();
            account(-1, last);
            evicted(last);
        }
    }

    private void evicted(Message message) {
        if (this == queue.front() && !message.hasEntry()) {
            queue.spill(message);
        }
    }

    private void add(Message message) {
        if (messages.putIfAbsent(message.key, message) == null) {
            account(1, message);
        }
    }

    private void account(int sign, Message message) {
        long weight = (long) sign * (message.headBytes() + Memory.MESSAGE_OVERHEAD);
        bytes += weight;
        world.memory().cache(weight);
    }
}
