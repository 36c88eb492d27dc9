package dev.lanner.manager.engine.intake;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.store.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a large message that is still arriving. Each goes to the journal at once, so none stays in memory. */
final class IncomingParts {
    private final Recorder recorder;
    private final Allowance allowance;
    private final int bodyBytesMax;
    private final List<Long> bodies = new ArrayList<>();
    private int count;
    private long bytes;
    private long spent;
    private @Nullable LannerException failure;

    IncomingParts(Recorder recorder, Allowance allowance, int bodyBytesMax) {
        this.allowance = allowance;
        this.recorder = recorder;
        this.bodyBytesMax = bodyBytesMax;
    }

    long bytes() {
        return bytes;
    }

    /** The size of the message that was last checked, with this as its first part. */
    int bytesWith(byte[] head) {
        return (int) bytes + head.length;
    }

    void add(SessionOperation.SendPart part, boolean hasRoom) {
        if (part.index() == 1) {
            discard(); // The sender gave up on an earlier message.
        }
        boolean followsShortPart = bytes != (long) count * EncodedMessage.PART_BYTES_MAX;
        if (part.index() != ++count || followsShortPart || part.bytes().length > EncodedMessage.PART_BYTES_MAX) {
            throw Decoder.malformed("part " + part.index() + " of a message is out of place or of the wrong size");
        }
        bytes += part.bytes().length;
        if (!hasRoom) {
            failure = recorder.diskFull();
        } else if (!allowance.covers(part.bytes().length)) {
            failure = allowance.exceeded();
        }
        if (failure == null && bytes <= bodyBytesMax) {
            bodies.add(recorder.addBody(part.bytes()));
            allowance.spend(part.bytes().length);
            spent += part.bytes().length;
        }
    }

    /** Checks the message that this first part completes. */
    MessageView check(SessionOperation.Send send) {
        if (send.parts() == 1) {
            discard();
        }
        byte[] head = send.head();
        if (send.parts() != count + 1 || head.length > Frame.HEAD_BYTES_MAX) {
            throw Decoder.malformed("a message of " + send.parts() + " parts does not match those that arrived");
        }
        MessageView view = MessageView.of(head);
        view.validate();
        long bodyBytes = bytes + head.length - view.bodyOffset();
        if (bodyBytes > bodyBytesMax) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "A body of %d bytes is over the limit of %d, so the message was not stored. Split it, or raise the limit."
                            .formatted(bodyBytes, bodyBytesMax));
        }
        if (failure != null) {
            throw failure;
        }
        return view;
    }

    /** Gives up the parts, which the message must take over at once. */
    List<Long> take() {
        List<Long> taken = List.copyOf(bodies);
        letGo();
        return taken;
    }

    void discard() {
        if (count > 0) {
            bodies.forEach(body -> recorder.add(new Change.AbandonBody(body)));
            letGo();
            count = 0;
            bytes = 0;
            failure = null;
        }
    }

    private void letGo() {
        bodies.clear();
        allowance.spend(-spent);
        spent = 0;
    }
}
