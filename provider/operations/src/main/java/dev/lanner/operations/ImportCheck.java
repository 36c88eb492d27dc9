package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Requests;
import dev.lanner.core.name.QueueName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines that an import could not send, before it sends any. Only the queue manager knows whether a message may
 * name the queues that it does, so one message for each set of names is sent without its body, and rolled back.
 */
final class ImportCheck {
    /** The check must not use up ids. */
    private static final MessageId ANY_ID = new MessageId(new UUID(0, 0), 0);

    private static final int NAMES_KEPT_MAX = 16_384;

    private final Client client;
    private final ClientSession session;
    private final QueueName queue;
    private final Set<Names> seen = new HashSet<>();
    private final List<Sample> untried = new ArrayList<>();
    private long untriedBytes;

    private record Names(
            @Nullable String destination, @Nullable String replyTo, Requests requests) {}

    private record Sample(int line, Onward message) {}

    ImportCheck(Client client, ClientSession session, QueueName queue) {
        this.client = client;
        this.session = session;
        this.queue = queue;
    }

    /** Checks the next message, and returns false at the end. The error names a line, which may be an earlier one. */
    boolean next(JsonLines lines) throws IOException {
        Map<String, @Nullable Object> json;
        try {
            json = lines.next();
            if (json != null) {
                check(lines.line(), Draft.restore(json, queue, () -> ANY_ID).encoded());
            }
        } catch (LannerException failure) {
            throw at(lines.line(), failure);
        }
        if (!untried.isEmpty() && (json == null || Batches.isFull(untried.size(), untriedBytes))) {
            rehearse(untried);
            untried.clear();
            untriedBytes = 0;
        }
        return json != null;
    }

    static LannerException at(int line, LannerException failure) {
        return new LannerException(
                failure.code(),
                "Line %d: %s".formatted(line, Batches.cause(failure).replace("The message was not sent: it", "It")),
                failure);
    }

    private void check(int line, EncodedMessage message) {
        MessageView view = message.headers();
        long bodyBytes = message.bodyBytes();
        if (bodyBytes > client.messageBytesMax()) {
            throw new LannerException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The body has %d bytes, but the queue manager takes at most %d."
                            .formatted(bodyBytes, client.messageBytesMax()));
        }
        if (seen.size() >= NAMES_KEPT_MAX) {
            seen.clear();
        }
        if (seen.add(new Names(view.destination(), view.replyTo(), message.requests()))) {
            Onward.checkNamedBy(message.requests(), session);
            untried.add(new Sample(line, new Onward(EncodedMessage.of(view.withoutBody()), 0)));
            untriedBytes += view.bodyOffset();
        }
    }

    /** A lack of room is no fault of a line, and may have passed by the time that it is sent. */
    private void rehearse(List<Sample> samples) {
        try {
            boolean unused = Batches.attempt(client, session, () -> {
                samples.forEach(sample -> sample.message().send(session, queue));
                session.rehearse();
                return true;
            });
        } catch (LannerException failure) {
            if (!Batches.isRefusal(failure)) {
                throw failure;
            } else if (Batches.isLackOfRoom(failure)) {
                return;
            } else if (samples.size() == 1) {
                throw at(samples.get(0).line(), failure);
            }
            rehearse(samples.subList(0, samples.size() / 2));
            rehearse(samples.subList(samples.size() / 2, samples.size()));
        }
    }
}
