package dev.lanner.server.messages;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import dev.lanner.operations.MessageJson;
import dev.lanner.server.cli.RootCommand;
import dev.lanner.server.cli.Terminal;
import java.util.Arrays;
import java.util.Objects;

/** Shows a message to people and to scripts. A serialized object stays bytes. */
final class MessageFormat {
    private MessageFormat() {}

    static void print(WholeMessage message, RootCommand root) {
        MessageView view = MessageView.of(message.bytes());
        Terminal terminal = root.terminal;
        if (root.printsJson()) {
            terminal.printJson(MessageJson.of(message));
            return;
        }
        Stamp sender = message.queued().arrival().sender();
        if (sender.isAuthenticated()) {
            terminal.note(
                    "Sent by '%s', %s.".formatted(sender.user(), sender.encrypted() ? "encrypted" : "not encrypted"));
        }
        if (message.queued().reason() != Reason.NONE) {
            CorrelationId about = view.correlationId();
            terminal.note("Here for the reason %s. Sent to '%s'%s."
                    .formatted(
                            message.queued().reason(),
                            view.destination(),
                            about == null ? "" : ", with the correlation id " + about.text()));
        }
        switch (view.bodyType()) {
            case TEXT -> terminal.println(Objects.requireNonNullElse(view.textBody(), ""));
            case MAP -> terminal.printJson(view.mapBody());
            case STREAM -> terminal.printJson(view.streamBody());
            case NONE, BYTES, OBJECT -> terminal.write(rawBody(view, message));
        }
    }

    private static byte[] rawBody(MessageView view, WholeMessage message) {
        return Arrays.copyOfRange(message.bytes(), view.bodyOffset(), message.bytes().length);
    }
}
