package dev.lanner.client.protocol;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.SessionOperation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An encoded message, cut into the parts in which it travels.
 *
 * @param ageMillis how much of its lifetime and its delay had passed before this send
 */
public record OutgoingMessage(byte[] head, List<SessionOperation.SendPart> laterParts, int bytes, long ageMillis) {
    public static OutgoingMessage of(byte[] whole) {
        return of(whole, 0);
    }

    public static OutgoingMessage of(byte[] whole, long ageMillis) {
        int partBytes = Frame.PART_BYTES_MAX;
        if (whole.length <= partBytes) {
            return new OutgoingMessage(whole, List.of(), whole.length, ageMillis);
        }
        List<SessionOperation.SendPart> parts = new ArrayList<>();
        for (int at = partBytes; at < whole.length; at += partBytes) {
            byte[] part = Arrays.copyOfRange(whole, at, at + Math.min(partBytes, whole.length - at));
            parts.add(new SessionOperation.SendPart(parts.size() + 1, part));
        }
        return new OutgoingMessage(Arrays.copyOf(whole, partBytes), parts, whole.length, ageMillis);
    }

    public boolean persistent() {
        return MessageView.of(head).persistent();
    }

    public int bodyBytes() {
        return bytes - MessageView.of(head).bodyOffset();
    }

    /** Whether a clock is running for it. */
    public boolean timed() {
        MessageView view = MessageView.of(head);
        return view.timeToLiveMillis() > 0 || view.deliveryDelayMillis() > 0;
    }
}
