package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;

/**
 * A way out at one moment.
 *
 * @param lastError empty if nothing has gone wrong since it last worked
 * @param retryMillis time to the next attempt, or 0
 */
public record LinkStatus(LinkState state, String lastError, long retryMillis) {
    static LinkStatus read(Decoder in) {
        return new LinkStatus(in.oneOf(LinkState.values()), in.text(), in.number());
    }

    void write(Encoder out) {
        out.oneOf(state).text(lastError).number(retryMillis);
    }
}
