package dev.lanner.manager.engine.delivery;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.engine.queue.Fates;
import dev.lanner.manager.engine.queue.Feed;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands one queue's messages to its consumers: first to those whose application is waiting, then as read-ahead to those
 * with credit. It takes read-ahead back whenever that would hide a message.
 *
 * <p>Where order is kept, a receive must get the first message that no application has. So only the consumer that was
 * served last reads ahead, and it gives that back before another is served.
 */
final class Dispatcher {
    /** Read-ahead younger than this is about to be used, so it is not recalled for a consumer that can wait. */
    private static final long GRACE_MILLIS = 10;

    /** Read-ahead goes out in runs, because a socket write costs far more than a message. */
    private static final int RUN_MESSAGES = 64;

    private final Queue queue;
    private final Fates fates;
    private final Dispatchers.Census census;
    private final World world;
    private final Map<String, SelectorGroup> selectorGroups = new LinkedHashMap<>();
    private final Map<View, SelectorGroup> groupsByView = new HashMap<>();
    private final List<View> changedViews = new ArrayList<>();
    private final ReadAhead readAhead = new ReadAhead();
    private final Set<Consumer> exclusive = new LinkedHashSet<>();
    private final List<Browse> browses = new ArrayList<>();
    private final Time.Alarm retryDue;
    private final Time.Alarm graceOver;

    // The alarms call this dispatcher only later.
    @SuppressWarnings("NullAway")
    Dispatcher(Queue queue, Fates fates, Dispatchers.Census census, World world) {
        this.census = census;
        this.queue = queue;
        this.fates = fates;
        this.world = world;
        retryDue = world.time().alarm(queue::changed);
        graceOver = world.time().alarm(this::recallForWaitingConsumers);
    }

    Consumer subscribe(ConsumerOperation.Subscribe subscribe, String selectorText, Holder holder) {
        Selector selector = Selector.parse(selectorText);
        Stream<Consumer> rivals = subscribe.access().exclusive() ? consumers() : exclusive.stream();
        if (rivals.anyMatch(rival -> rival.keepsOut(subscribe.access(), holder))) {
            throw new LannerException(
                    ErrorCode.SHARING_VIOLATION,
                    "Queue '%s' was not opened: one reader wants it alone, and another has it open. Close the other first."
                            .formatted(queue.name()));
        }
        SelectorGroup group = selectorGroups.computeIfAbsent(
                selector.selectsAll() ? "" : selectorText,
                text -> new SelectorGroup(text, text.isEmpty() ? queue.front() : queue.openView(selector, 0)));
        groupsByView.put(group.view, group);
        group.view.setRead(true);
        var consumer = new Consumer(subscribe, holder, this, group, world);
        group.members.add(consumer);
        census.consumers++;
        if (consumer.isExclusive()) {
            exclusive.add(consumer);
        }
        return consumer;
    }

    Browse browse(Selector selector, MessageOperation.Browse request, Browse.Reader reader, Trail trail) {
        recallAll();
        var browse = new Browse(queue, selector, request, new HashSet<>(readAhead.consumers()), reader, trail, world);
        browses.add(browse);
        queue.changed();
        return browse;
    }

    void run() {
        if (queue.isDeleted()) {
            cancelAll();
            return;
        }
        queue.takeChangedViews(changedViews);
        if (queue.isPaused()) {
            recallAll();
        } else {
            forEachChanged(this::serveNeeds);
            forEachChanged(this::serveCredit);
            forEachChanged(this::serveAroundTakenMessageGroups);
        }
        forEachChanged(this::attendToUnserved);
        changedViews.clear();
        if (!browses.isEmpty()) {
            browses.removeIf(browse -> browse.tryToAnswer(readAhead.consumers()));
        }
    }

    /** A view may be a browser's, or its group may have ended while an earlier one was served. */
    private void forEachChanged(java.util.function.Consumer<SelectorGroup> action) {
        for (int i = 0; i < changedViews.size(); i++) {
            SelectorGroup group = groupsByView.get(changedViews.get(i));
            if (group != null) {
                action.accept(group);
            }
        }
    }

    private void serveNeeds(SelectorGroup group) {
        Message message;
        Consumer consumer;
        while ((message = next(group.view)) != null && (consumer = group.firstNeedy()) != null) {
            Consumer previous = group.lastServed();
            if (previous != null && !previous.equals(consumer) && keepsOrder() && previous.hasUnaskedFor()) {
                previous.recall();
                return;
            }
            deliverUnlessFull(consumer, message);
        }
    }

    private boolean deliverUnlessFull(Consumer consumer, Message message) {
        boolean full = consumer.isFull();
        if (!full) {
            deliver(consumer, message);
        } else if (consumer.hasReadAhead()) {
            consumer.recall(); // To learn exactly what the application has.
        } else {
            consumer.stopAsFull();
        }
        consumer.group().sendToBack(consumer);
        return !full;
    }

    private void serveAroundTakenMessageGroups(SelectorGroup group) {
        if (!isBehindMessageGroup(group.view)) {
            return;
        }
        var search = new MessageGroupSearch(queue, group, () -> nextToReadAhead(group), world.now());
        for (MessageGroupSearch.Match match = search.next(); match != null; match = search.next()) {
            if (!fates.retire(queue, match.message()) && !deliverUnlessFull(match.consumer(), match.message())) {
                break;
            }
        }
        retryDue.ringBy(search.nextRetryAt());
        group.searchedInVain = search.isFinal();
    }

    /** Whether the first message belongs to a message group, so that later ones may have to pass it. */
    private static boolean isBehindMessageGroup(View view) {
        Message first = view.first();
        return first != null && first.group() != 0;
    }

    private void serveCredit(SelectorGroup group) {
        Message message = next(group.view);
        if (message != null) {
            readAhead.makeWayFor(message, group);
        }
        Consumer consumer;
        while (mayReadAhead(message) && (consumer = nextToReadAhead(group)) != null) {
            for (int run = 0; run < RUN_MESSAGES && consumer.hasCredit() && mayReadAhead(message); run++) {
                deliver(consumer, Objects.requireNonNull(message));
                message = next(group.view);
            }
            group.sendToBack(consumer);
        }
    }

    private @Nullable Consumer nextToReadAhead(SelectorGroup group) {
        if (!keepsOrder()) {
            return group.firstCredited();
        }
        Consumer last = group.isContested(world.now()) ? null : group.lastServed();
        return last != null && last.hasCredit() && !last.isCongested() ? last : null;
    }

    /** MSMQ's two kinds of queue do, as does any ordered one. */
    private boolean keepsOrder() {
        return queue.settings().ordered() || queue.properties().kind() != QueueProperties.Kind.ANY;
    }

    private static boolean mayReadAhead(@Nullable Message message) {
        return message != null && !message.isSuspect();
    }

    /** The view's first message, if it may go out now. */
    private @Nullable Message next(View view) {
        Message message = view.first();
        while (message != null && fates.retire(queue, message)) {
            message = view.first();
        }
        if (message != null && message.dueAt() > world.now()) {
            retryDue.ringBy(message.dueAt()); // An ordered queue waits for its retry.
            return null;
        }
        boolean waits = message != null
                && ((message.isSuspect() && queue.awaitsClient())
                        || !queue.messageGroups().isFreeFor(message));
        return waits ? null : message;
    }

    private void deliver(Consumer consumer, Message message) {
        SelectorGroup group = consumer.group();
        group.served(consumer, world.now());
        consumer.deliver(message, group.view, group.isContested(world.now()) && keepsOrder());
        readAhead.delivered(consumer, message);
        if (!message.hasHead() && !browses.isEmpty()) {
            consumer.recall(); // A browser cannot show it, so it must not stay read ahead.
        }
    }

    private void attendToUnserved(SelectorGroup group) {
        View view = group.view;
        boolean needy = group.firstNeedy() != null;
        if (!view.isComplete() && !queue.isPaused()) {
            if (group.firstCredited() != null || (needy && view.first() == null) || !readAhead.isEmpty()) {
                view.prefetch();
            }
        }
        if (!needy) {
            return;
        }
        if (!readAhead.isEmpty()) {
            graceOver.ringBy(world.time().after(GRACE_MILLIS));
        }
        for (Iterator<Consumer> impatient = group.impatient.iterator(); impatient.hasNext(); ) {
            Consumer consumer = impatient.next();
            if (consumer.need() == Need.NOW && isEmptyFor(consumer)) {
                consumer.answerEmpty();
            }
            if (consumer.need() != Need.NOW) {
                impatient.remove();
            }
        }
    }

    /** False while the answer depends on a scan, a timer, a recall or a client that is expected back. */
    private boolean isEmptyFor(Consumer consumer) {
        if (queue.isPaused()) {
            return true;
        }
        View view = consumer.group().view;
        Message first = view.first();
        if (isBehindMessageGroup(view)) {
            return consumer.group().searchedInVain && !readAhead.recallFor(consumer.group(), consumer.neededAt());
        }
        if (first != null) {
            return first.dueAt() > world.now();
        }
        return view.isComplete()
                && !readAhead.recallFor(consumer.group(), world.now())
                && queue.isAwakeThrough(consumer.neededAt());
    }

    private void recallForWaitingConsumers() {
        for (SelectorGroup group : selectorGroups.values()) {
            if ((group.view.first() == null || isBehindMessageGroup(group.view))
                    && group.firstNeedy() != null
                    && !readAhead.isEmpty()) {
                readAhead.recallFor(group, world.now() - GRACE_MILLIS);
                queue.changed(group.view);
            }
        }
    }

    void recallAll() {
        readAhead.recallAll();
    }

    private void cancelAll() {
        Feed feed = queue.feed();
        String text = feed == null || feed.durable()
                ? "Queue '%s' was deleted.".formatted(queue.name())
                : "The subscription to '%s' has ended, with its messages: it fell more than the topic's quota behind, or it or its topic was deleted."
                        .formatted(feed.topic().name());
        var cause = new LannerException(ErrorCode.QUEUE_DELETED, text);
        consumers().toList().forEach(consumer -> consumer.cancel(cause));
        browses.forEach(browse -> browse.fail(cause));
        browses.clear();
    }

    void recallAnswered(Consumer consumer) {
        browses.forEach(browse -> browse.recallAnswered(consumer));
        queue.changed();
    }

    void hasNoReadAhead(Consumer consumer) {
        readAhead.usedUp(consumer);
    }

    void remove(Consumer consumer, SelectorGroup group) {
        group.remove(consumer);
        census.consumers--;
        exclusive.remove(consumer);
        if (group.members.isEmpty()) {
            selectorGroups.remove(group.selector);
            groupsByView.remove(group.view);
            group.view.setRead(false);
            queue.closeView(group.view);
        }
    }

    boolean isUnused() {
        return selectorGroups.isEmpty() && browses.isEmpty();
    }

    Stream<Consumer> consumers() {
        return selectorGroups.values().stream().flatMap(group -> group.members.stream());
    }

    Collection<SelectorGroup> groups() {
        return selectorGroups.values();
    }

    Queue queue() {
        return queue;
    }

    Fates fates() {
        return fates;
    }
}
