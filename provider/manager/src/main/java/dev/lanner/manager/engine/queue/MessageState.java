package dev.lanner.manager.engine.queue;

import static dev.lanner.manager.engine.base.Time.NEVER;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.Receipt;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import org.jspecify.annotations.Nullable;

/** What the engine knows of a message beyond its bytes and its place, and how an entry holds that. */
class MessageState {
    static final int EXPRESS = 1;
    static final int MAYBE_SEEN = 2;
    static final int DEAD_LETTER_ASKED = 4;
    static final int DEAD_LETTER_DECLINED = 8;
    static final int FIRST_IN_TRANSACTION = 16;
    static final int LAST_IN_TRANSACTION = 32;

    /** It was sent to a transactional queue. */
    static final int TRANSACTIONAL = 64;

    /** It comes from a backup or a salvage. Unlike a suspect it has crashed nobody, so it is read ahead as usual. */
    static final int RESTORED = 16384;

    private static final int HAS_HISTORY = 128;
    private static final int HAS_WISHES = 256;
    private static final int IS_DERIVED = 512;
    private static final int HAS_SENDER = 1024;
    private static final int HAS_GROUP = 2048;
    private static final int HAS_ORIGIN = 4096;
    private static final int IN_TRANSIT = 8192;

    int flags;
    long expiresAt = NEVER;

    /** Before this time the message is not delivered. */
    long dueAt;

    long arrivedAt;

    /** How far the engine's time was ahead of the wall clock at the arrival. */
    long aheadOfWall;

    /** Deliveries that failed. */
    int attempts;

    int moves;
    long transaction;

    /** The tag of its {@code JMSXGroupID}, or 0. */
    long group;

    Reason reason = Reason.NONE;
    Wishes wishes = Wishes.NONE;
    Stamp sender = Stamp.NONE;

    /** The queue manager that it was sent through, or empty for this one. */
    String origin = "";

    /** Set while it is in an outgoing queue. */
    @Nullable
    Transit transit;

    /** Set in a receipt that shares the stored bytes of the message that it is about. */
    @Nullable
    Derivation derivation;

    /** A suspect that an application is about to see. Its entry counts that as a failure in advance. */
    boolean onTrial;

    /** How to make a receipt from the stored first part of its original. */
    record Derivation(MessageId id, long timestamp, boolean withBody) {
        byte[] applyTo(byte[] originalHead) {
            return Receipt.of(originalHead, id, timestamp, withBody);
        }
    }

    final boolean has(int flag) {
        return (flags & flag) != 0;
    }

    final void readState(Decoder in) {
        flags = in.count();
        attempts = in.count();
        reason = Reason.of(in.count());
        long expiry = in.number();
        expiresAt = expiry == 0 ? NEVER : expiry;
        dueAt = in.number();
        arrivedAt = in.number();
        transaction = in.number();
        if (has(HAS_HISTORY)) {
            moves = in.count();
            aheadOfWall = in.number();
        }
        if (has(HAS_WISHES)) {
            wishes = Wishes.read(in);
        }
        if (has(IS_DERIVED)) {
            derivation = new Derivation(new MessageId(in.uuid(), in.number()), in.number(), in.bool());
        }
        if (has(HAS_SENDER)) {
            sender = Stamp.read(in);
        }
        group = has(HAS_GROUP) ? in.int64() : 0;
        origin = has(HAS_ORIGIN) ? in.text() : "";
        transit = has(IN_TRANSIT) ? Transit.read(in) : null;
        flags &= (HAS_HISTORY - 1) | RESTORED;
    }

    final void writeState(Encoder out) {
        boolean hasHistory = moves != 0 || aheadOfWall != 0;
        boolean hasSender = sender.isAuthenticated() || sender.encrypted();
        out.number(flags
                | (hasHistory ? HAS_HISTORY : 0)
                | (hasWishes() ? HAS_WISHES : 0)
                | (derivation != null ? IS_DERIVED : 0)
                | (hasSender ? HAS_SENDER : 0)
                | (group != 0 ? HAS_GROUP : 0)
                | (origin.isEmpty() ? 0 : HAS_ORIGIN)
                | (transit != null ? IN_TRANSIT : 0));
        out.number(onTrial ? attempts + 1L : attempts).number(reason.code());
        out.number(expiresAt == NEVER ? 0 : expiresAt)
                .number(dueAt)
                .number(arrivedAt)
                .number(transaction);
        if (hasHistory) {
            out.number(moves).number(aheadOfWall);
        }
        if (hasWishes()) {
            wishes.write(out);
        }
        if (derivation != null) {
            out.uuid(derivation.id().manager()).number(derivation.id().counter());
            out.number(derivation.timestamp()).bool(derivation.withBody());
        }
        if (hasSender) {
            sender.write(out);
        }
        if (group != 0) {
            out.int64(group);
        }
        if (!origin.isEmpty()) {
            out.text(origin);
        }
        if (transit != null) {
            transit.write(out);
        }
    }

    @SuppressWarnings("ReferenceEquality") // There is one such value, and this is on the path of every message.
    public final boolean hasWishes() {
        return wishes != Wishes.NONE;
    }
}
