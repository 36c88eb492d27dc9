package dev.lanner.client;

import dev.lanner.client.protocol.Call;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Response;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Puts a long message together again. */
final class Parts {
    private static final int IN_FLIGHT = 8;

    private Parts() {}

    /**
     * Needs the lock, and releases it while it waits. Null if the link is lost, because the hold on the message goes
     * with it, or once the message is no longer wanted.
     */
    static byte @Nullable [] fetch(Caller caller, QueuedMessage message, BooleanSupplier wanted) {
        if (message.parts() == 1) {
            return message.head();
        }
        Encoder whole = allocate(message.bytes()).raw(message.head());
        int parts = 1;
        Deque<Call> asked = new ArrayDeque<>();
        long link = caller.connection.links();
        while (parts < message.parts()) {
            if (!caller.connection.isOnLink(link)) {
                return null;
            }
            while (asked.size() < IN_FLIGHT && parts + asked.size() < message.parts()) {
                Operation fetch = new MessageOperation.FetchPart(message.ref(), parts + asked.size());
                asked.add(caller.session.submit(Call.Kind.ON_THIS_LINK, fetch));
            }
            Call next = asked.remove();
            long deadline = caller.deadline();
            caller.exchange.awaitAnswer(() -> next.isSettled() || !wanted.getAsBoolean(), deadline);
            if (!wanted.getAsBoolean()) {
                return null;
            }
            LannerException failure = caller.settle(next, deadline);
            if (failure == null) {
                whole.raw(next.answer(Response.Part.class).bytes());
                parts++;
            } else if (caller.connection.isOnLink(link)) {
                throw Caller.rethrown(failure);
            }
        }
        return whole.size() == whole.array().length ? whole.array() : whole.toBytes();
    }

    /** For a message that is only looked at. Null means to look again: the link was lost, or somebody has received it. */
    static @Nullable WholeMessage fetchPeeked(Caller caller, QueuedMessage message) {
        try {
            byte[] whole = fetch(caller, message, () -> !caller.isClosed());
            return whole == null ? null : new WholeMessage(message, whole);
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.MESSAGE_NOT_FOUND) {
                throw failure;
            }
            return null;
        }
    }

    /** One array that does not fit harms nothing else, so it must not end a listener's thread. */
    private static Encoder allocate(int bytes) {
        try {
            return new Encoder(bytes);
        } catch (OutOfMemoryError full) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "Reading a message of %d bytes takes that much heap, and this JVM has less free. The message stays in its queue. Raise -Xmx."
                            .formatted(bytes),
                    full);
        }
    }
}
