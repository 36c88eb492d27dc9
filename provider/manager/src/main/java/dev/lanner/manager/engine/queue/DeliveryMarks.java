package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.store.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For each priority of a queue, a key on disk that stays ahead of everything delivered. After a crash the messages up
 * to it come back flagged, and the rest of the backlog does not. It moves in strides, along with other flushes, so
 * that a first delivery needs no flush of its own.
 */
final class DeliveryMarks {
    /** In a queue this short, a selector's delivery may move the mark past the messages that it skipped. */
    static final int SHALLOW = 16;

    private static final int STRIDE_MIN = 4;

    private final long queueId;
    private final Recorder recorder;
    private final Item item;
    private final Mark[] marks = new Mark[Message.PRIORITIES];

    DeliveryMarks(long queueId, Recorder recorder) {
        this.queueId = queueId;
        this.recorder = recorder;
        Arrays.setAll(marks, priority -> new Mark());
        item = new Item(recorder, Item.Kind.DELIVERY_MARKS, this::write);
    }

    /** Takes the fields that follow the queue's id. */
    void restore(Item.Saved saved) {
        item.succeed(saved);
        for (long key : saved.fields().list(Decoder::int64)) {
            Mark mark = markFor(key);
            mark.atStart = key;
            mark.newest = key;
        }
    }

    /** A ready message from the store. The store's thread calls this too: it reads only what start-up wrote. */
    Message load(Entry entry, byte @Nullable [] head) {
        Message message = Message.stored(entry, head);
        message.suspect |= flags(entry.key());
        return message;
    }

    /** Whether the message with this key may have been delivered before the last crash. */
    boolean flags(long key) {
        return key <= markFor(key).atStart;
    }

    /** Returns the position from which this key is covered. Passing the previous mark sets the one after next. */
    long cover(long key, int readAhead, View view) {
        Mark mark = markFor(key);
        if (key > mark.previous) {
            mark.previous = mark.newest;
            mark.previousAt = mark.newestAt;
            long next = strideFrom(Math.max(key, mark.newest), Math.max(STRIDE_MIN, readAhead), view);
            if (next > mark.newest) {
                item.save();
                mark.newest = next;
                mark.newestAt = recorder.position();
            }
        }
        return key <= mark.previous ? mark.previousAt : mark.newestAt;
    }

    /** While no message is held, each one that was seen says so in its own entry, and this run's marks add nothing. */
    void lower() {
        for (Mark mark : marks) {
            if (mark.newest != mark.atStart) {
                mark.previous = mark.atStart;
                mark.newest = mark.atStart;
                item.save();
            }
        }
    }

    void delete() {
        item.delete();
    }

    private static long strideFrom(long key, int stride, View view) {
        long reached = key;
        int left = stride;
        for (Message message : view.after(key)) {
            if (left-- == 0 || message.priority() != Message.priorityOf(key)) {
                break;
            }
            reached = message.key;
        }
        return reached;
    }

    private Mark markFor(long key) {
        return marks[Message.priorityOf(key)];
    }

    private void write(Encoder out) {
        List<Mark> raised = new ArrayList<>();
        for (Mark mark : marks) {
            if (mark.newest != 0) {
                raised.add(mark);
            }
        }
        out.number(queueId).list(raised, (mark, to) -> to.int64(mark.newest));
    }

    /** The last two keys of one priority, with the journal positions at which they were set. */
    private static final class Mark {
        long atStart;
        long previous;
        long previousAt;
        long newest;
        long newestAt;
    }
}
