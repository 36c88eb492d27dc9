package dev.lanner.client.protocol;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command whose outcome the client wants to know. It settles once: with an answer or with a failure. */
public final class Call {
    /** Decides what a lost link means for a call. */
    public enum Kind {
        /** Sent again if it took no effect. */
        CHANGE,
        /** Like a change, but never sent again after a restart. */
        EXPRESS_SEND,
        /** Its fate is that of its transaction. */
        TRANSACTED_SEND,
        COMMIT,
        /** An XA step other than a commit. Its outcome is unknown at once, and the coordinator then rolls back. */
        BRANCH_STEP,
        /** Asked again. */
        QUESTION,
        /** Means nothing on another link, so it fails. */
        ON_THIS_LINK;

        boolean isChange() {
            return this != QUESTION && this != ON_THIS_LINK;
        }
    }

    final Kind kind;
    final Operation operation;
    final List<byte[]> laterParts;
    final int payloadBytes;
    long number;

    private final long startedNanos;
    private @Nullable Consumer<Call> onSettled;
    private boolean settled;
    private @Nullable Response answer;
    private @Nullable LannerException failure;

    Call(Kind kind, Operation operation, long startedNanos) {
        this(kind, operation, List.of(), 0, startedNanos);
    }

    Call(Kind kind, Operation operation, List<byte[]> laterParts, int payloadBytes, long startedNanos) {
        this.kind = kind;
        this.operation = operation;
        this.laterParts = laterParts;
        this.payloadBytes = payloadBytes;
        this.startedNanos = startedNanos;
    }

    public long startedNanos() {
        return startedNanos;
    }

    public boolean isSettled() {
        return settled;
    }

    public @Nullable LannerException failure() {
        return failure;
    }

    public <T extends Response> T answer(Class<T> type) {
        if (!type.isInstance(answer)) {
            throw Decoder.malformed("the queue manager did not answer with " + type.getSimpleName());
        }
        return type.cast(answer);
    }

    public long value() {
        return answer instanceof Response.Done done ? done.value() : 0;
    }

    void whenSettled(Consumer<Call> action) {
        onSettled = action;
    }

    /** The operation as it is sent now. A message that had to wait for a link is older than it was. */
    Operation operationAt(long nowNanos) {
        long waitedMillis = TimeUnit.NANOSECONDS.toMillis(nowNanos - startedNanos);
        if (waitedMillis > 0 && operation instanceof SessionOperation.Send send) {
            long ageMillis = Math.min(send.ageMillis(), Long.MAX_VALUE - waitedMillis) + waitedMillis;
            return new SessionOperation.Send(
                    send.queue(), send.use(), ageMillis, send.parts(), send.head(), send.publisher());
        }
        return operation;
    }

    void succeed(@Nullable Response response) {
        settle(response, null);
    }

    void fail(LannerException cause) {
        settle(null, cause);
    }

    /** Gives up on a call that was sent. It is never sent again. */
    public void failUnanswered(String cause) {
        fail(
                kind.isChange()
                        ? new LannerException(
                                ErrorCode.OUTCOME_UNKNOWN,
                                "%s, so %s may or may not have taken effect. Check before you repeat it."
                                        .formatted(cause, description()))
                        : new LannerException(ErrorCode.UNAVAILABLE, cause + ". Nothing has changed; try again."));
    }

    private String description() {
        if (operation instanceof SessionOperation.Send send) {
            return "the send to '" + send.queue() + "'";
        }
        if (operation instanceof BranchOperation.StepBranch step) {
            return step.step() + " of branch " + step.id();
        }
        return kind == Kind.COMMIT ? "the commit" : "the call";
    }

    private void settle(@Nullable Response response, @Nullable LannerException cause) {
        if (!settled) {
            settled = true;
            answer = response;
            failure = cause;
            if (onSettled != null) {
                onSettled.accept(this);
            }
        }
    }
}
