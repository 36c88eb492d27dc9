package dev.lanner.manager.engine.queue;

import static dev.lanner.manager.engine.base.Time.NEVER;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.Arrival;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Change;
import dev.lanner.manager.store.Entry;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the engine knows of one message while it is in memory. A persistent message also has an {@link Entry} in the
 * store; an express one gets an entry only when it has to leave memory.
 */
public final class Message extends MessageState {
    public static final int PRIORITIES = 10;

    /** The keys between which each priority's messages lie, in order of arrival. */
    static final List<Long> BANDS = IntStream.rangeClosed(0, PRIORITIES)
            .mapToObj(band -> (long) band << MessageRef.SEQUENCE_BITS)
            .toList();

    private static final long[] NO_BODIES = {};

    private final int bytes;
    private final long idTag;
    private final long correlationTag;
    int priority;
    private long[] bodies = NO_BODIES;
    private byte @Nullable [] head;
    private long entryId;

    /** The lookup id: ascends with falling priority, and then with arrival. */
    long key;

    long shelf;

    /** An application may have seen the message and died without saying so. */
    boolean suspect;

    /** Set while a transaction holds the message. */
    Verdict verdict = Verdict.CONSUME;

    /** The journal position of the last change that a consumer must not hear of before it is durable. */
    long changedAt;

    private Message(int priority, int bytes, long idTag, long correlationTag) {
        this.priority = priority;
        this.bytes = bytes;
        this.idTag = idTag;
        this.correlationTag = correlationTag;
    }

    /**
     * What a sender has given.
     *
     * @param deadLetter null if the sender leaves that to the queue
     */
    public record Sent(
            byte[] head,
            int bytes,
            long ageMillis,
            @Nullable Boolean deadLetter,
            Wishes wishes,
            Stamp sender) {}

    /** A message that is in no queue and not in the journal yet. Selectors can look at it. */
    public static Message of(Sent sent, World world) {
        MessageView view = MessageView.of(sent.head());
        var message = new Message(view.priority(), sent.bytes(), view.idTag(), view.correlationTag());
        message.head = sent.head();
        message.flags = view.persistent() ? 0 : EXPRESS;
        if (sent.deadLetter() != null) {
            message.flags |= sent.deadLetter() ? DEAD_LETTER_ASKED : DEAD_LETTER_DECLINED;
        }
        message.wishes = sent.wishes();
        message.sender = sent.sender();
        message.group = view.groupTag();
        long age = Math.max(0, sent.ageMillis());
        if (view.timeToLiveMillis() > 0) {
            message.expiresAt =
                    world.time().after(view.expiresAtOnce() ? 0 : Math.max(0, view.timeToLiveMillis() - age));
        }
        if (view.deliveryDelayMillis() > age) {
            // The engine's time is rounded down, and a message must never come early.
            message.dueAt = world.time().after(Math.min(view.deliveryDelayMillis() - age, NEVER - 1) + 1);
        }
        return message;
    }

    /**
     * One message for each of these queues, of which there is at least one. They share the bytes, in memory and on disk.
     *
     * @param laterParts the bodies after the first part, which are already in the journal
     */
    public Message[] copiesFor(List<Queue> queues, List<Long> laterParts, Recorder recorder) {
        for (int i = 0; isExpress() && i < queues.size(); i++) {
            if (queues.get(i).isTransactional()) {
                head = MessageView.of(head()).madePersistent();
                flags &= ~EXPRESS;
            }
        }
        // A body that will need an entry is stored now, which keeps a commit's record small.
        if (!isExpress() || dueAt != 0 || !laterParts.isEmpty()) {
            storeBody(recorder, laterParts);
        }
        Message[] copies = new Message[queues.size()];
        for (int i = copies.length - 1; i >= 0; i--) {
            copies[i] = i == 0 ? this : twin();
            copies[i].suit(queues.get(i));
        }
        return copies;
    }

    private Message twin() {
        var twin = new Message(priority, bytes, idTag, correlationTag);
        twin.head = head;
        twin.bodies = bodies;
        twin.derivation = derivation;
        twin.flags = flags;
        twin.transaction = transaction;
        twin.sender = sender;
        twin.reason = reason;
        twin.wishes = wishes;
        twin.group = group;
        twin.origin = origin;
        twin.suspect = suspect;
        twin.expiresAt = expiresAt;
        twin.dueAt = dueAt;
        return twin;
    }

    private void suit(Queue queue) {
        flags |= queue.isTransactional() ? TRANSACTIONAL : 0;
        if (!has(DEAD_LETTER_ASKED | DEAD_LETTER_DECLINED)) {
            flags |= switch (queue.properties().deadLetters()) {
                case DEFAULT -> 0;
                case ALWAYS -> DEAD_LETTER_ASKED;
                case NEVER -> DEAD_LETTER_DECLINED;
            };
        }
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
        message.bodies = entry.bodies();
        message.key = key;
        message.readState(state);
        message.suspect = message.has(MAYBE_SEEN);
        message.head = head == null || head.length == 0 || message.derivation == null
                ? head
                : message.derivation.applyTo(head);
        return message;
    }

    /** For a journal. It shares the stored bytes, never expires, and asks for nothing. */
    Message copy() {
        Message copy = twin();
        copy.askForNothing();
        copy.expiresAt = NEVER;
        copy.dueAt = 0;
        copy.suspect = false;
        copy.flags &= ~RESTORED;
        return copy;
    }

    /**
     * A negative receipt carries the body, so it shares the stored bytes. A positive one does so only if they are not in
     * memory or the record is large, because then writing its own would need a read or could burst the record.
     */
    Message receipt(MessageId id, Reason outcome, World world) {
        var recipe = new Derivation(id, world.time().wall(), outcome.isNegative());
        byte[] made = head == null ? null : recipe.applyTo(head);
        boolean shares = hasStoredBody()
                && (made == null || recipe.withBody() || world.recorder().isLarge());
        int size = wishes.receiptBytes() + (recipe.withBody() ? wishes.bodyBytes() : 0);
        var receipt = new Message(priority, size, id.tag(), wishes.receiptTag());
        receipt.head = made;
        if (shares) {
            receipt.derivation = recipe;
            receipt.bodies = recipe.withBody() ? bodies : new long[] {bodies[0]};
        }
        receipt.flags = flags & EXPRESS;
        receipt.sender = sender; // Its properties and its body are that sender's words.
        receipt.askForNothing();
        receipt.reason = outcome;
        return receipt;
    }

    /** A receipt, a copy or a dead letter causes no further one. */
    void askForNothing() {
        wishes = Wishes.NONE;
        flags = (flags & ~DEAD_LETTER_ASKED) | DEAD_LETTER_DECLINED;
    }

    /** Readies it for another queue. */
    void startAfresh(Reason why) {
        reason = why;
        attempts = 0;
        suspect = false;
        dueAt = 0;
    }

    public void sentInTransaction(long number, boolean first, boolean last) {
        transaction = number;
        flags |= (first ? FIRST_IN_TRANSACTION : 0) | (last ? LAST_IN_TRANSACTION : 0);
    }

    public void atCommit(Verdict decided) {
        verdict = decided;
    }

    public boolean movesAtCommit() {
        return verdict.kind() == Verdict.Kind.MOVE;
    }

    /** Whether its bytes stay after the commit: in a subqueue, as a dead letter or as a journal copy. */
    public boolean outlastsReceive(Queue from) {
        return switch (verdict.kind()) {
            case MOVE -> true;
            case REJECT -> wantsDeadLetter();
            case DISCARD -> askedForDeadLetter();
            case PASS_ON -> false;
            case CONSUME -> from.properties().journal() || (wishes.journal() && has(TRANSACTIONAL));
        };
    }

    /** The most entries that its receive adds to a commit. */
    public int entriesOnReceive(Queue from) {
        return (hasWishes() ? 2 : 0) + (from.properties().journal() || verdict.kind() != Verdict.Kind.CONSUME ? 1 : 0);
    }

    public static int priorityOf(long key) {
        return PRIORITIES - 1 - MessageRef.band(key);
    }

    long sequence() {
        return MessageRef.sequence(key);
    }

    /** A transactional queue keeps the order of arrival, as if every message had the lowest priority. */
    void place(long sequence, boolean byPriority) {
        priority = byPriority ? priority : 0;
        key = keyOf(priority, sequence);
    }

    static long keyOf(int priority, long sequence) {
        return (long) (PRIORITIES - 1 - priority) << MessageRef.SEQUENCE_BITS | sequence;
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

    public long group() {
        return group;
    }

    public long dueAt() {
        return dueAt;
    }

    public long changedAt() {
        return changedAt;
    }

    /** Keeps the message from consumers until this position is durable, even if it is express. */
    public void dependOn(long position) {
        changedAt = Math.max(changedAt, position);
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
        return expiry() <= now;
    }

    /** Once a message may have been transmitted, only the peer's answer settles it, so here it does not expire. */
    long expiry() {
        return transit != null && suspect ? NEVER : expiresAt;
    }

    public int parts() {
        return Math.max(1, bodies.length);
    }

    /** The ids of its parts in the store. The array must not be changed. */
    public long[] bodies() {
        return bodies;
    }

    public long body(int part) {
        return bodies[part];
    }

    public boolean matches(Selector selector) {
        Selector.Pin pin = selector.pin();
        if (pin != null && pin.tag() != valueOf(pin.field())) {
            return false;
        }
        return selector.selectsAll() || selector.matches(toWire(0, 0));
    }

    private long valueOf(Selector.Field field) {
        return switch (field) {
            case MESSAGE_ID -> idTag;
            case CORRELATION_ID -> correlationTag;
            case LOOKUP_ID -> key;
        };
    }

    public QueuedMessage toWire(long queueId, long now) {
        return toWire(queueId, now, false);
    }

    public QueuedMessage toWire(long queueId, long now, boolean held) {
        long millisLeft = expiresAt == NEVER ? 0 : Math.max(1, expiresAt - now);
        var arrival = new Arrival(
                arrivedAt - aheadOfWall,
                attempts,
                moves,
                transaction,
                has(FIRST_IN_TRANSACTION),
                has(LAST_IN_TRANSACTION),
                sender);
        return new QueuedMessage(
                new MessageRef(queueId, key),
                deliveryCount(),
                reason,
                millisLeft,
                Math.max(0, dueAt - now),
                held,
                arrival,
                bytes,
                parts(),
                head());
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

    public boolean hasHead() {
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
        Entry entry = toEntry(recorder, shelf, key, wakeAt == NEVER ? 0 : wakeAt, maybeSeen, new Encoder(48));
        entryId = entry.id();
        recorder.add(new Change.AddEntry(entry));
    }

    /** A new entry, which must be added next. The message's state follows what the encoder already holds. */
    Entry toEntry(Recorder recorder, long onShelf, long atKey, long wakeAt, boolean maybeSeen, Encoder state) {
        ensureBodyStored(recorder);
        flags = maybeSeen ? flags | MAYBE_SEEN : flags & ~MAYBE_SEEN;
        writeState(state);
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
        return (int) Math.min(Integer.MAX_VALUE, attempts + (suspect || has(RESTORED) ? 2L : 1L));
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

    public byte[] head() {
        return Objects.requireNonNull(head, "the message's bytes are not in memory");
    }
}
