package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;

/**
 * What became of a session's commands, for a client whose link broke before it heard.
 *
 * @param applied the last change that took effect; so did each earlier one that is not in {@code refused}
 * @param value what the answer to that change carried
 * @param refused changes up to {@code applied} that took no effect
 */
public record Outcome(int session, long applied, long value, List<Long> refused) {
    public static Outcome read(Decoder in) {
        return new Outcome(in.count(), in.number(), in.number(), in.list(Decoder::number));
    }

    public void write(Encoder out) {
        out.number(session).number(applied).number(value).list(refused, (number, to) -> to.number(number));
    }
}
