package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.same;
import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.name.QueueName;
import dev.lanner.operations.Draft;
import dev.lanner.operations.Json;
import dev.lanner.operations.MessageJson;
import java.util.List;
import java.util.stream.Stream;

/** A line of an import, or the JSON of an HTTP send. The export of what it makes must import as the same bytes. */
final class JsonMessages implements Target {
    static final ErrorCode[] REFUSALS = Stream.concat(
                    Stream.of(EncodedMessages.BAD_REQUESTS), Stream.of(ErrorCode.INVALID_ARGUMENT))
            .toArray(ErrorCode[]::new);

    @Override
    public List<byte[]> seeds() {
        return Valid.messages().stream().map(JsonMessages::exported).toList();
    }

    @Override
    public boolean check(byte[] input) {
        byte[] message = unlessRefused(() -> imported(input), REFUSALS);
        if (message != null) {
            MessageView first = EncodedMessages.validated(message);
            MessageView second = EncodedMessages.validated(imported(exported(message)));
            same(second.properties(), first.properties());
            same(second.correlationTag(), first.correlationTag());
            same(second.replyTo(), first.replyTo());
            same(second.type(), first.type());
            same(second.bodyType(), first.bodyType());
            // A body that was given as Base64 may spell one value in several ways.
            if (Json.readObject(input).get("bodyBase64") == null) {
                same(second.body(), first.body());
            }
        }
        return message != null;
    }

    private static byte[] imported(byte[] json) {
        return Draft.of(Json.readObject(json))
                .encode(QueueName.parse(Valid.WORD), Valid.ID)
                .joined();
    }

    private static byte[] exported(byte[] message) {
        return Json.write(MessageJson.of(new WholeMessage(Valid.queued(message), message)))
                .getBytes(UTF_8);
    }
}
