package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.Quoted;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a session's commands, for a client whose link broke before it heard.
 *
 * @param applied the last change that took effect; so did each earlier one that is not in {@code refused}
 * @param value what the answer to that change carried
 * @param refused changes up to {@code applied} that took no effect
 */
public record Outcome(int session, long applied, long value, List<Refusal> refused) {
    /** A change that took no effect, and why. */
    public record Refusal(long number, ErrorCode code) {
        static ErrorCode codeFrom(Decoder in) {
            String name = in.text();
            try {
                return ErrorCode.valueOf(name);
            } catch (IllegalArgumentException unknown) {
                throw Decoder.malformed("no error has the code " + Quoted.of(name));
            }
        }
    }

    /** Null unless this change was refused. */
    public @Nullable ErrorCode refusalOf(long number) {
        return refused.stream()
                .filter(refusal -> refusal.number() == number)
                .map(Refusal::code)
                .findFirst()
                .orElse(null);
    }

    public static Outcome read(Decoder in) {
        return new Outcome(
                in.count(),
                in.number(),
                in.number(),
                in.list(each -> new Refusal(each.number(), Refusal.codeFrom(each))));
    }

    public void write(Encoder out) {
        out.number(session)
                .number(applied)
                .number(value)
                .list(
                        refused,
                        (refusal, to) ->
                                to.number(refusal.number()).text(refusal.code().name()));
    }
}
