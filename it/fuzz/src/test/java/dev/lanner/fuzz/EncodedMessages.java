package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;
import static dev.lanner.fuzz.Oracles.same;
import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.Receipt;
import dev.lanner.core.message.TraceReport;
import dev.lanner.core.message.Travel;
import dev.lanner.core.message.Utf8;
import dev.lanner.jms.message.Messages;
import dev.lanner.operations.Json;
import dev.lanner.operations.MessageJson;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** A message that passes validation is read by the engine, by JMS and by the tools, and none may then fail. */
final class EncodedMessages implements Target {
    static final ErrorCode[] BAD_REQUESTS = {
        ErrorCode.INVALID_PROPERTY,
        ErrorCode.MISSING_PROPERTY,
        ErrorCode.LABEL_TOO_LONG,
        ErrorCode.MISSING_CONNECTOR_TYPE,
        ErrorCode.INVALID_QUEUE_NAME,
        ErrorCode.INVALID_FORMAT_NAME,
        ErrorCode.UNSUPPORTED_NAME
    };

    private final Messages jms = Messages.allowing("");

    @Override
    public List<byte[]> seeds() {
        return Valid.messages();
    }

    @Override
    public boolean check(byte[] input) throws JMSException {
        MessageView view = unlessRefused(() -> validated(input), ErrorCode.MALFORMED);
        if (view == null) {
            return false;
        }
        readAsEngine(view, input);
        readAsJms(input);
        List<?> values =
                view.bodyType() == BodyType.STREAM ? unlessRefused(view::streamBody, ErrorCode.MALFORMED) : null;
        require(values == null || values.size() == view.bodyValueCount(), "The values are miscounted");
        Json.readObject(Json.write(MessageJson.of(new WholeMessage(Valid.queued(input), input)))
                .getBytes(UTF_8));
        return true;
    }

    static MessageView validated(byte[] message) {
        MessageView view = MessageView.of(message);
        view.validate();
        return view;
    }

    private static void readAsEngine(MessageView view, byte[] head) {
        same(view.idTag(), view.id().tag());
        same(
                view.correlationTag(),
                view.correlationId() == null ? 0 : view.correlationId().tag());
        view.properties().forEach((name, value) -> same(view.property(Utf8.encode(name)), value));
        require(view.groupTag() == MessageView.of(view.withoutBody()).groupTag(), "The group depends on the body");
        unlessRefused(view::requests, BAD_REQUESTS);
        validated(view.withoutBody());
        validated(TraceReport.of(head, 1, "left", Valid.ID, 0));
        same(validated(Receipt.of(head, Valid.ID, 0, true)).body(), view.body());
        checkRewritten(view, Travel.withUncheckedDestination(head));
        byte[] forwarded = unlessRefused(() -> Travel.withNamesAt("hq", head), Names.REFUSALS);
        if (forwarded != null) {
            checkRewritten(view, forwarded);
        }
    }

    private static void checkRewritten(MessageView original, byte[] head) {
        MessageView rewritten = validated(head);
        same(rewritten.id(), original.id());
        same(rewritten.destination(), original.destination());
        same(rewritten.correlationTag(), original.correlationTag());
        same(rewritten.groupTag(), original.groupTag());
        same(rewritten.type(), original.type());
        same(rewritten.body(), original.body());
    }

    private void readAsJms(byte[] input) throws JMSException {
        Message message = jms.decode(Valid.queued(input), input, null);
        for (Object name : Collections.list((Enumeration<?>) message.getPropertyNames())) {
            require(message.propertyExists((String) name), "A listed property does not exist");
        }
        try {
            if (message instanceof StreamMessage stream) {
                for (int i = 0; i <= input.length; i++) {
                    stream.readObject();
                }
                throw new AssertionError("The stream has more values than bytes");
            } else if (message instanceof BytesMessage bytes) {
                bytes.readUTF();
            }
            message.getBody(Object.class);
        } catch (MessageFormatException | MessageEOFException refusal) {
            Oracles.checkWording(refusal);
        }
    }
}
