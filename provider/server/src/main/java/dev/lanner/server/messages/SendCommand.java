package dev.lanner.server.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.Sender;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.message.Utf8;
import dev.lanner.core.name.QueueName;
import dev.lanner.operations.Draft;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.cli.RootCommand;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "send",
        description =
                "Sends TEXT as a text message, or a file or standard input as a bytes message, and prints its id.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class SendCommand implements Callable<Integer> {
    @ParentCommand
    private RootCommand root;

    @Parameters(index = "0", paramLabel = "QUEUE", description = "A queue, QUEUE@PEER or topic:NAME.")
    private String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "TEXT")
    private @Nullable String text;

    @Option(names = "--file", paramLabel = "FILE", description = "Send this file.")
    private @Nullable Path file;

    @Option(names = "--text", description = "Send the file or standard input, which must be UTF-8, as a text message.")
    private boolean asText;

    @Option(names = "--priority", paramLabel = "N", description = "From 0 to 9, the most urgent. Default: 4.")
    private int priority = 4;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            description = "How long the message may wait to be received. Default: for ever.")
    private Duration timeToLive = Duration.ZERO;

    @Option(names = "--delay", paramLabel = "TIME", description = "How long the message stays hidden.")
    private Duration delay = Duration.ZERO;

    @Option(names = "--express", description = "Do not keep the message across a restart.")
    private boolean express;

    @Option(names = "--correlation-id", paramLabel = "ID")
    private @Nullable String correlationId;

    @Option(names = "--property", paramLabel = "NAME=VALUE", description = "A string property. May be repeated.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--reply-to", paramLabel = "QUEUE", description = "The response queue.")
    private @Nullable String replyTo;

    @Mixin
    private FieldOptions fields;

    @Override
    public Integer call() {
        QueueName queue = QueueName.parse(name);
        if (text != null && file != null) {
            throw notSent("Give either TEXT or --file, not both");
        }
        Draft draft = draft();
        return root.manager().withClient(client -> {
            Sender sender = client.openSession(AcknowledgeMode.AUTOMATIC).sender();
            sender.check(queue);
            byte[] body = text == null ? readInput(client.messageBytesMax()) : Utf8.encode(text);
            MessageId id = client.nextMessageId();
            BodyType type = text != null || asText ? BodyType.TEXT : BodyType.BYTES;
            sender.sendAsync(queue, draft.withBody(type, body).encode(queue, id), sender.transactionMark())
                    .await();
            return Failures.advising(
                    () -> root.report(id.toString(), Map.of("id", id.toString())),
                    "The message was sent all the same, as " + id + ". Do not send it again.");
        });
    }

    private Draft draft() {
        Map<String, @Nullable Object> all = fields.properties();
        properties.forEach((property, value) -> {
            if (all.put(property, value) != null) {
                throw notSent("Both --property and another option set " + property);
            }
        });
        Map<String, @Nullable Object> given = new LinkedHashMap<>();
        given.put("persistent", !express);
        given.put("priority", priority);
        given.put("timeToLiveMillis", timeToLive.toMillis());
        given.put("delayMillis", delay.toMillis());
        given.put("correlationId", correlationId);
        given.put("replyTo", replyTo);
        given.put("properties", all);
        return Failures.advising(() -> Draft.of(given), "Nothing was sent.");
    }

    private byte[] readInput(int bytesMax) {
        // Without a buffer, Java 17 would seek in the file, which fails if it is a pipe.
        try (InputStream in =
                file == null ? root.terminal.in() : new BufferedInputStream(new FileInputStream(file.toFile()))) {
            byte[] bytes = in.readNBytes(bytesMax + 1);
            if (bytes.length > bytesMax) {
                throw notSent("The input is longer than the limit of %d bytes for a message".formatted(bytesMax));
            }
            if (!asText) {
                return bytes;
            }
            // A byte order mark belongs to the file. In a String it would stop a JSON or XML parser.
            String decoded = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return decoded.startsWith("\uFEFF") ? Utf8.encode(decoded.substring(1)) : bytes;
        } catch (CharacterCodingException e) {
            throw notSent("The input is not UTF-8. Convert it, or leave out --text to send its bytes");
        } catch (IOException e) {
            throw notSent("Cannot read " + e.getMessage());
        }
    }

    private static LannerException notSent(String cause) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, cause + ". Nothing was sent.");
    }
}
