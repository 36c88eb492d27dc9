package dev.lanner.manager.engine.queue;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * What a commit does with a message that its transaction has received.
 *
 * @param suffix for a move, the subqueue, or nothing for the queue itself
 */
public record Verdict(Kind kind, String suffix) {
    public static final Verdict CONSUME = new Verdict(Kind.CONSUME, "");
    public static final Verdict REJECT = new Verdict(Kind.REJECT, "");

    /** The order is on disk. */
    public enum Kind {
        CONSUME,
        REJECT,
        MOVE,
        /** Its transaction sends it elsewhere, so it has no outcome here. */
        PASS_ON,
        /** An operator has deleted it. */
        DISCARD
    }

    static Verdict read(Decoder in) {
        return new Verdict(in.oneOf(Kind.values()), in.text());
    }

    Encoder write(Encoder out) {
        return out.oneOf(kind).text(suffix);
    }
}
