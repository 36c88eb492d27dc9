package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Connector;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.message.Values;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.Use;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportImportTest extends QueuesFixture {
    @TempDir
    Path folder;

    @Test
    void everyKindOfMessageComesBackByteForByte() throws IOException {
        List<@Nullable Object> values = Arrays.asList(
                null,
                true,
                (byte) -1,
                (short) 2,
                3,
                4L,
                Long.MIN_VALUE,
                (1L << 53) + 1,
                0.1f,
                7.038531e-26f,
                Float.NaN,
                1.0,
                -0.0,
                Double.MIN_VALUE,
                Double.NEGATIVE_INFINITY,
                "5",
                "é😀\n\u0000",
                'c',
                '\ud83d',
                new byte[] {0, -1});
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        values.forEach(value -> map.put("v" + map.size(), value));
        Map<String, @Nullable Object> properties = new LinkedHashMap<>(map);
        properties.values().removeIf(value -> value instanceof Character || value instanceof byte[]);
        properties.put(PropertyNames.APP_SPECIFIC, 7L);
        var notUtf8 = ByteBuffer.wrap(new byte[] {-1, 0, 10});
        sendRaw(BodyType.MAP, Values.encode(map), new CorrelationId.Bytes(new byte[] {1, -2}), properties);
        sendRaw(BodyType.STREAM, Values.encode(values), new CorrelationId.Text(UUID.randomUUID() + "\\7"), Map.of());
        for (BodyType type : BodyType.values()) {
            sendRaw(type, null, null, Map.of());
            if (type != BodyType.NONE) {
                sendRaw(type, ByteBuffer.allocate(0), null, Map.of());
                sendRaw(type, notUtf8, null, Map.of());
            }
        }
        sendRaw(BodyType.TEXT, ByteBuffer.wrap("é\r\n".repeat(200_000).getBytes(UTF_8)), null, Map.of());
        List<byte[]> before = messages(ORDERS).stream().map(WholeMessage::bytes).toList();

        importInto(OTHER, export(ORDERS));

        assertThat(messages(OTHER)).extracting(WholeMessage::bytes).containsExactlyElementsOf(before);
        assertThat(messages(ORDERS))
                .hasSize(19)
                .allMatch(message -> message.queued().deliveryCount() == 1);
    }

    @Test
    void delayedAndHeldMessagesOfAPausedQueueAreExportedWithTheirTimeLeft() throws IOException {
        send(
                ORDERS,
                "{'body':'held','delayMillis':300,'timeToLiveMillis':600000}",
                "{'body':'late','delayMillis':3600000}");
        hold(client.openSession(AcknowledgeMode.TRANSACTED), ORDERS);
        admin.pause(ORDERS);

        importInto(OTHER, export(ORDERS));

        assertThat(texts(OTHER)).containsExactly("late", "held");
        assertThat(messages(OTHER).get(0).queued().millisToWait()).isBetween(3_400_000L, 3_599_800L);
        assertThat(messages(OTHER).get(1).queued().millisLeft()).isBetween(400_000L, 599_800L);
    }

    @Test
    void messagesThatComeDueDuringAnExportAreWrittenOnce() throws IOException {
        fill(ORDERS, 600);
        send(
                ORDERS,
                "{'body':'before','priority':9,'delayMillis':400}",
                "{'body':'after','priority':0,'delayMillis':400}");
        var out = new ByteArrayOutputStream();

        Tally tally = Export.run(client, ORDERS, Choice.ALL, out, (done, skipped, total) -> {
            if (done == 1) {
                await().until(() -> admin.describe(ORDERS).waiting() == 0);
            }
            return true;
        });

        assertThat(out.toString(UTF_8))
                .containsOnlyOnce("before")
                .containsOnlyOnce("after")
                .hasLineCount(602);
        assertThat(tally.skipped()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "JMSPriority >= 0"})
    void anExportCountsWhatAPreparedBranchHides(String selector) throws IOException, XAException {
        fill(ORDERS, 3);
        ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC);
        BranchId branch = BranchId.parse("1:01:01");
        session.xaResource().start(branch, XAResource.TMNOFLAGS);
        hold(session, ORDERS);
        session.xaResource().end(branch, XAResource.TMSUCCESS);
        session.xaResource().prepare(branch);

        Tally tally =
                Export.run(client, ORDERS, Choice.matching(selector), OutputStream.nullOutputStream(), Watcher.NONE);

        assertThat(tally.done()).isEqualTo(2);
        assertThat(tally.skips())
                .singleElement()
                .matches(skip -> skip.messages() == 1 && skip.reason().contains("XA"));
    }

    @Test
    void anExpiredDeadLetterIsImportedWithItsOwnLifetime() throws IOException {
        importInto(ORDERS, write("{'reason':'EXPIRED','timeToLiveMillis':600000,'millisLeft':86000000}"));

        assertThat(messages(ORDERS).get(0).queued().millisLeft()).isBetween(400_000L, 600_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileReadsTheSameAsWindowsSavesIt(String charset) throws IOException {
        String text = "\uFEFF{\"body\":\"thé\"}\r\n\r\n {\"body\":\"😀\"}";
        Path file = Files.writeString(folder.resolve("windows"), text, Charset.forName(charset));
        importInto(ORDERS, file);
        assertThat(texts(ORDERS)).containsExactly("thé", "😀");

        Files.writeString(file, text + "\r\n{\"bdoy\":1}", Charset.forName(charset));
        assertThatThrownBy(() -> importInto(ORDERS, file)).hasMessageStartingWith("Line 4: ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'bdoy':'a'}|The nearest is 'body'",
                "{'body':'a'|It is not JSON",
                "{'body':'a|It is not JSON",
                "two teas|It is not JSON",
                "[{'body':'a'}]|no list around them",
                "{'body':'a','body':'b'}|Duplicate",
                "{'body':{'a':1}}|put it in a string",
                "{'body':5}|'body' must be text",
                "{'body':'a','bodyBase64':'AA=='}|not both",
                "{'bodyBase64':'*'}|must be Base64",
                "{'priority':10}|from 0 to 9",
                "{'id':'7'}|a message id",
                "{'sent':'yesterday'}|a time such as",
                "{'replyTo':'a,'}|'replyTo' must name a queue",
                "{'properties':{'a':300},'propertyTypes':{'a':'byte'}}|of the type byte",
                "{'properties':{'a':99999999999999999999}}|of the type long",
                "{'properties':{'a':[]}}|but is a list",
                "{'acknowledge':1}|no administration queue",
                "{'acknowledge':1,'adminQueue':'nowhere'}|'nowhere'",
                "{'body':'\\ud83d'}|surrogate"
            })
    void aBadLineIsNamedAndNothingIsImported(String line, String cause) throws IOException {
        Path file = write("{'body':'a'}\n".repeat(600) + "\n" + line + "\n{'body':'b'}\n");

        assertThatThrownBy(() -> importInto(ORDERS, file))
                .hasMessageStartingWith("Line 602: ")
                .hasMessageContaining(cause)
                .hasMessageEndingWith("Nothing was imported.");
        assertThat(messages(ORDERS)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'replyTo':'orders'}|the queue for replies",
                "{'destination':'orders','acknowledge':1,'adminQueue':'plain'}|'orders'",
                "{'deadLetterQueue':'plain'}|is not transactional"
            })
    void aLineThatOnlyTheQueueManagerCanJudgeStopsTheImportBeforeItStarts(String line, String cause)
            throws IOException {
        QueueName plain = QueueName.parse("plain");
        create(plain, QueueProperties.Kind.NON_TRANSACTIONAL);
        Path file = write("{'body':'a','replyTo':'plain'}\n".repeat(600) + line + "\n{'body':'b'}\n");
        try (Client root = connectAsFirstUser();
                Client ann = connectAsSenderTo(plain, root)) {
            assertThatThrownBy(() -> Import.run(ann, plain, file, false, Watcher.NONE, Watcher.NONE))
                    .hasMessageStartingWith("Line 601: ")
                    .hasMessageContaining(cause)
                    .hasMessageEndingWith("Nothing was imported.");
            assertThat(root.admin().describe(plain).traffic().arrivals()).isZero();
        }
    }

    @Test
    void anImportForAPeerHasOneBookmarkWhicheverWayItsQueueIsNamed() throws IOException {
        client.peers().set(PeerSettings.at("hq", ""), Login.NONE);
        Path file = write("{'body':'a'}");
        importInto(QueueName.parse("outgoing:hq/orders"), file);

        assertThat(importInto(QueueName.parse("orders@hq"), file)).isEqualTo(new Import.Result(0, 1, 1));
    }

    @Test
    void aFileInAnOldWindowsCodePageIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("ansi"), "{}\n{\"body\":\"thé noir\"}\n", ISO_8859_1);

        assertThatThrownBy(() -> importInto(ORDERS, file)).hasMessageStartingWith("Line 2: It is not UTF-8");
    }

    @Test
    void aFinishedImportIsRepeatedOnlyOnPurposeOrInAnotherQueue() throws IOException {
        Path file = write("{'body':'a'}");
        importInto(ORDERS, file);

        assertThat(importInto(QueueName.parse(admin.describe(ORDERS).formatName()), file))
                .isEqualTo(new Import.Result(0, 1, 1));
        assertThat(importInto(OTHER, file).imported()).isOne();
        assertThat(Import.run(client, ORDERS, file, true, Watcher.NONE, Watcher.NONE)
                        .imported())
                .isOne();
        assertThat(texts(ORDERS)).containsExactly("a", "a");

        admin.delete(OTHER);
        create(OTHER, QueueProperties.Kind.TRANSACTIONAL);
        assertThat(importInto(OTHER, file).imported()).isOne();
    }

    @Test
    void anImportThatAQuotaStopsGoesOnAtThatLine() throws IOException {
        List<String> texts = fill(OTHER, 10);
        Path file = export(OTHER);
        setQuota(ORDERS, admin.describe(OTHER).bytes() * 7 / 10 + "B");

        assertThatThrownBy(() -> importInto(ORDERS, file))
                .hasMessageStartingWith("Line 8: ")
                .hasMessageContainingAll("7 of 10", "An edited file starts over");
        admin.purge(ORDERS);

        assertThat(Import.run(client, ORDERS, file, true, Watcher.NONE, Watcher.NONE))
                .isEqualTo(new Import.Result(3, 7, 10));
        assertThat(texts(ORDERS)).isEqualTo(texts.subList(7, 10));
    }

    @Test
    void anImportWhoseLinkIsCutForGoodGoesOnWithoutCopiesAfterTheFirstPartWasTaken() throws IOException {
        List<String> texts = fill(OTHER, 3000);
        Path file = export(OTHER);
        try (var relay = new CuttingRelay(port, 80_000, 2);
                Connector cut = relay.connector("1s");
                Client importer = cut.connect()) {
            assertThatThrownBy(() -> Import.run(importer, ORDERS, file, false, Watcher.NONE, Watcher.NONE))
                    .hasMessageContaining("goes on without copies")
                    .hasMessageNotContaining("Check before");
        }
        List<String> arrived = new ArrayList<>(texts(ORDERS));
        assertThat(arrived).hasSizeBetween(500, 2500);
        admin.purge(ORDERS);

        assertThat(importInto(ORDERS, file).earlier()).isEqualTo(arrived.size());

        arrived.addAll(texts(ORDERS));
        assertThat(arrived).isEqualTo(texts);
    }

    @Test
    void twoImportsOfOneFileAtOnceMakeNoCopies() throws IOException {
        Path file = write("{'body':'a'}\n".repeat(600));
        Watcher overtaken =
                (done, skipped, total) -> done == 0 || importInto(ORDERS, file).imported() == 100;

        assertThatThrownBy(() -> Import.run(client, ORDERS, file, false, Watcher.NONE, overtaken))
                .hasMessageStartingWith("Another import");
        assertThat(messages(ORDERS)).hasSize(600);
    }

    private Import.Result importInto(QueueName queue, Path file) {
        try {
            return Import.run(client, queue, file, false, Watcher.NONE, Watcher.NONE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path export(QueueName queue) throws IOException {
        Path file = folder.resolve("export.jsonl");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            assertThat(Export.run(client, queue, Choice.ALL, out, Watcher.NONE).skipped())
                    .isZero();
        }
        return file;
    }

    private Path write(String lines) throws IOException {
        return Files.writeString(folder.resolve("written.jsonl"), lines.replace('\'', '"'));
    }

    private void sendRaw(
            BodyType type,
            @Nullable ByteBuffer body,
            @Nullable CorrelationId correlation,
            Map<String, @Nullable Object> properties) {
        var envelope = new Envelope(
                client.nextMessageId(), ORDERS, true, 7, 12_345, 600_000, 0, correlation, OTHER, "order", properties);
        try (ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC)) {
            session.sender().send(ORDERS, envelope.encodeSpelled(".\\private$\\Orders", "OTHER", type, body), Use.SEND);
        }
    }
}
