package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.manager.engine.delivery.Browse;
import dev.lanner.manager.engine.delivery.Lease;
import dev.lanner.manager.engine.delivery.Trail;
import dev.lanner.manager.engine.queue.Damage;
import dev.lanner.manager.engine.queue.Inventory;
import dev.lanner.manager.engine.queue.Message;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.security.Permit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a session reads without receiving it: pages of a queue, and the later parts of long messages. */
final class Browsing {
    private final Answers answers;
    private final Receiving receiving;
    private final Permit permit;
    private final Services services;
    private final Trail trail;
    private @Nullable Parts lastBrowsed;
    private @Nullable Browse waiting;

    /** Where a long message is stored. It keeps none of the bytes. */
    private record Parts(Queue queue, long key, long[] bodies) {
        Parts(Queue queue, Message message) {
            this(queue, message.key(), message.bodies());
        }

        boolean areOf(MessageRef ref) {
            return key == ref.lookupId() && queue.id() == ref.queueId();
        }
    }

    Browsing(Answers answers, Receiving receiving, Permit permit, Services services) {
        this.answers = answers;
        this.receiving = receiving;
        this.permit = permit;
        this.services = services;
        trail = new Trail(services.world().time());
    }

    /** Shows what a consumer could get. */
    void browse(MessageOperation.Browse browse, long number) {
        if (browse.waitMillis() > 0) {
            stopWaiting();
        }
        Queue queue = receiving.source(browse.queue(), Right.PEEK);
        Browse started =
                services.dispatchers().browse(queue, browse, new PageReader(queue, browse.bodies(), number), trail);
        waiting = browse.waitMillis() > 0 ? started : waiting;
    }

    /** Shows held and delayed messages too, so it asks the store and no consumer. */
    void takeInventory(MessageOperation.Browse browse, long number) {
        Queue queue = receiving.source(browse.queue(), Right.PEEK);
        var reader = new PageReader(queue, browse.bodies(), number);
        new Inventory(queue, services.world())
                .list(
                        Selector.parse(browse.selector()),
                        Math.max(0, browse.from()),
                        answers::areWanted,
                        answers.expecting(
                                Inventory.PAGE_BYTES, found -> reader.page(Browse.firstPageOf(browse, found))));
    }

    void fetchPart(MessageOperation.FetchPart fetch, long number) {
        Parts parts = partsOf(fetch.message());
        if (parts == null || fetch.index() < 1 || fetch.index() >= parts.bodies().length) {
            throw gone();
        }
        permit.require(Right.PEEK, parts.queue());
        parts.queue()
                .readPart(parts.bodies()[fetch.index()], answers.expecting(EncodedMessage.PART_BYTES_MAX, content -> {
                    if (content.bytes() != null) {
                        answers.give(new Response.Part(answers.session(), number, content.bytes()), 0);
                    } else if (content.damage() != null) {
                        parts.queue().skipDamaged(parts.key(), content.damage());
                        answers.refuse(number, damaged(content.damage()));
                    } else {
                        answers.refuse(number, gone());
                    }
                }));
    }

    void close() {
        stopWaiting();
        trail.close();
    }

    private void stopWaiting() {
        if (waiting != null) {
            waiting.stopWaiting();
            waiting = null;
        }
    }

    private @Nullable Parts partsOf(MessageRef ref) {
        if (lastBrowsed != null && lastBrowsed.areOf(ref)) {
            return lastBrowsed;
        }
        Lease lease = receiving.findHeld(ref);
        return lease == null ? null : new Parts(lease.queue(), lease.message());
    }

    private static LannerException gone() {
        return new LannerException(ErrorCode.MESSAGE_NOT_FOUND, "The message is no longer in its queue.");
    }

    private static LannerException damaged(String where) {
        return new LannerException(
                ErrorCode.STORE_DAMAGED,
                "Part of the message is damaged, so it was not delivered: " + where + ". " + Damage.ADVICE);
    }

    private final class PageReader implements Browse.Reader {
        private final Queue queue;
        private final boolean bodies;
        private final long number;

        PageReader(Queue queue, boolean bodies, long number) {
            this.queue = queue;
            this.bodies = bodies;
            this.number = number;
        }

        @Override
        public boolean isReady(Runnable orLater) {
            return answers.hasRoomOrWakes(orLater);
        }

        @Override
        public void page(List<Message> messages) {
            LannerException refusal = receiving.refusalOf(Right.PEEK, queue);
            if (refusal != null) {
                failed(refusal);
                return;
            }
            long now = services.world().now();
            lastBrowsed = messages.isEmpty() ? null : new Parts(queue, messages.get(messages.size() - 1));
            List<QueuedMessage> page = messages.stream()
                    .map(message -> message.toWire(queue.id(), now, queue.isHeld(message.key())))
                    .map(message -> bodies ? message : message.withoutBody())
                    .toList();
            long position =
                    messages.stream().mapToLong(Message::changedAt).max().orElse(0);
            answers.give(new Response.Page(answers.session(), number, page), position);
        }

        @Override
        public void failed(LannerException cause) {
            answers.refuse(number, cause);
        }
    }
}
