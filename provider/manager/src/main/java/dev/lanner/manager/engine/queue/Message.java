package dev.lanner.manager.engine.queue;

import static dev.lanner.manager.engine.base.Time.NEVER;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the engine knows of one message while it is in memory. A persistent message also has an {@link Entry} in the
 * store; an express one gets an entry only when it has to leave memory.
 */
public final class Message {
    static final int PRIORITIES = 10;

    private static final int SEQUENCE_BITS = 56;
    private static final long[] NO_BODIES = {};
    private static final int EXPRESS = 1;
    private static final int MAYBE_SEEN = 2;
    private static final int DEAD_LETTER_ASKED = 4;
    private static final int DEAD_LETTER_DECLINED = 8;

    private final int bytes;
    private final long idTag;
    private final long correlationTag;
    private final int priority;
    private int flags;
    private long[] bodies = NO_BODIES;
    private byte @Nullable [] head;
    private long entryId;

    /** The lookup id: ascends with falling priority, and then with arrival. */
    long key;

    long shelf;
    long expiresAt = NEVER;

    /** Before this time the message is not delivered. */
    long dueAt;

    /** Deliveries that failed. */
    int attempts;

    Reason reason = Reason.NONE;

    /** An application may have seen the message and died without saying so. */
    boolean suspect;

    /** A suspect that an application is about to see. Its entry counts that as a failure in advance. */
    boolean onTrial;

    /** The journal position of the last change that a consumer must not hear of before it is durable. */
    long changedAt;

    private Message(int priority, int bytes, long idTag, long correlationTag) {
        this.priority = priority;
        this.bytes = bytes;
        this.idTag = idTag;
        this.correlationTag = correlationTag;
    }

    /** A message from a sender. Its parts after the first are already in the journal. */
    public static Message sent(
            byte[] head, MessageView view, List<Long> laterParts, int bytes, long ageMillis, World world) {
        var message = new Message(view.priority(), bytes, view.idTag(), view.correlationTag());
        message.head = head;
        message.flags = view.persistent() ? 0 : EXPRESS;
        Boolean deadLetter = view.deadLetter();
        if (deadLetter != null) {
            message.flags |= deadLetter ? DEAD_LETTER_ASKED : DEAD_LETTER_DECLINED;
        }
        long age = Math.max(0, ageMillis);
        if (view.timeToLiveMillis() > 0) {
            message.expiresAt = world.time().after(Math.max(0, view.timeToLiveMillis() - age));
        }
        if (view.deliveryDelayMillis() > age) {
            // The engine's time is rounded down, and a message must never come early.
            message.dueAt = world.time().after(Math.min(view.deliveryDelayMillis() - age, NEVER - 1) + 1);
        }
        // A body that will need an entry is stored now, which keeps a commit's record small.
        if (view.persistent() || message.dueAt != 0 || !laterParts.isEmpty()) {
            message.storeBody(world.recorder(), laterParts);
        }
        return message;
    }

    static Message stored(Entry entry, byte @Nullable [] head) {
        Message message = apartFromQueue(entry, entry.key(), new Decoder(entry.state()), head);
        message.entryId = entry.id();
        message.shelf = entry.shelf();
        return message;
    }

    /** The message that an entry describes, with no place on a shelf. */
    static Message apartFromQueue(Entry entry, long key, Decoder state, byte @Nullable [] head) {
        var message = new Message(priorityOf(key), entry.bytes(), entry.idTag(), entry.correlationTag());
        message.head = head;
        message.bodies = entry.bodies();
        message.key = key;
        message.flags = state.int8();
        message.suspect = message.has(MAYBE_SEEN);
        message.attempts = state.count();
        message.reason = Reason.of(state.count());
        long expiresAt = state.number();
        message.expiresAt = expiresAt == 0 ? NEVER : expiresAt;
        message.dueAt = state.number();
        return message;
    }

    public static int priorityOf(long key) {
        return PRIORITIES - 1 - (int) (key >>> SEQUENCE_BITS);
    }

    void place(long sequence) {
        key = (long) (PRIORITIES - 1 - priority) << SEQUENCE_BITS | sequence;
    }

    public long key() {
        return key;
    }

    public int priority() {
        return priority;
    }

    public int bytes() {
        return bytes;
    }

    public long dueAt() {
        return dueAt;
    }

    public long changedAt() {
        return changedAt;
    }

    /** Keeps the message from consumers until this position is durable, even if it is express. */
    public void dependOn(long position) {
        changedAt = position;
    }

    public boolean isExpress() {
        return has(EXPRESS);
    }

    public boolean isSuspect() {
        return suspect;
    }

    public boolean isOnTrial() {
        return onTrial;
    }

    public boolean hasExpired(long now) {
        return expiresAt <= now;
    }

    public int parts() {
        return Math.max(1, bodies.length);
    }

    public long body(int part) {
        return bodies[part];
    }

    public boolean matches(Selector selector) {
        Selector.Pin pin = selector.pin();
        if (pin != null && pin.tag() != (pin.correlation() ? correlationTag : idTag)) {
            return false;
        }
        return selector.selectsAll() || selector.matches(MessageView.of(head()), deliveryCount(), reason);
    }

    public QueuedMessage toWire(long queueId, long now) {
        long millisLeft = expiresAt == NEVER ? 0 : Math.max(1, expiresAt - now);
        return new QueuedMessage(new MessageRef(queueId, key), deliveryCount(), reason, millisLeft, parts(), head());
    }

    /** The size of what is in memory. */
    public int headBytes() {
        return head == null ? 0 : head.length;
    }

    /** Leaves the bytes to the journal, to make room in memory. */
    public void shedHead(Recorder recorder) {
        ensureBodyStored(recorder);
        head = null;
    }

    /** Frees the bodies of a message that never reached a queue. */
    public void abandon(Recorder recorder) {
        for (long body : bodies) {
            recorder.add(new Change.AbandonBody(body));
        }
    }

    boolean askedForDeadLetter() {
        return has(DEAD_LETTER_ASKED);
    }

    boolean wantsDeadLetter() {
        return askedForDeadLetter() || !(has(DEAD_LETTER_DECLINED) || isExpress());
    }

    boolean hasHead() {
        return head != null;
    }

    boolean hasStoredBody() {
        return bodies.length > 0;
    }

    boolean hasEntry() {
        return entryId != 0;
    }

    /** Whether its entry says that it must come back flagged after a crash. */
    boolean isRecordedAsMaybeSeen() {
        return has(MAYBE_SEEN);
    }

    /** Adds an entry with the present state. Any earlier one must have been removed. */
    void addEntry(Recorder recorder, long wakeAt, boolean maybeSeen) {
        Entry entry = toEntry(recorder, shelf, key, wakeAt == NEVER ? 0 : wakeAt, maybeSeen, new Encoder(32));
        entryId = entry.id();
        recorder.add(new Change.AddEntry(entry));
    }

    /** A new entry, which must be added next. The message's state follows what the encoder already holds. */
    Entry toEntry(Recorder recorder, long onShelf, long atKey, long wakeAt, boolean maybeSeen, Encoder state) {
        ensureBodyStored(recorder);
        flags = maybeSeen ? flags | MAYBE_SEEN : flags & ~MAYBE_SEEN;
        state.int8(flags).number(onTrial ? attempts + 1L : attempts).number(reason.code());
        state.number(expiresAt == NEVER ? 0 : expiresAt).number(dueAt);
        return new Entry(
                recorder.newId(), onShelf, atKey, bodies, bytes, wakeAt, idTag, correlationTag, state.toBytes());
    }

    /** Returns the id that the entry had. */
    long removeEntry(Recorder recorder) {
        long id = entryId;
        recorder.add(new Change.RemoveEntry(id, shelf, key));
        entryId = 0;
        return id;
    }

    private int deliveryCount() {
        return (int) Math.min(Integer.MAX_VALUE, attempts + (suspect ? 2L : 1L));
    }

    private void ensureBodyStored(Recorder recorder) {
        if (!hasStoredBody()) {
            storeBody(recorder, List.of());
        }
    }

    private void storeBody(Recorder recorder, List<Long> laterParts) {
        bodies = new long[1 + laterParts.size()];
        bodies[0] = recorder.addBody(head());
        for (int part = 1; part < bodies.length; part++) {
            bodies[part] = laterParts.get(part - 1);
        }
    }

    private byte[] head() {
        return Objects.requireNonNull(head, "the message's bytes are not in memory");
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
