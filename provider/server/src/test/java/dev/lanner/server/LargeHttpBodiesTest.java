package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Use;
import dev.lanner.operations.Draft;
import dev.lanner.operations.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Many of the largest calls at once, to a server with a heap of 256 MiB that ends at its first OutOfMemoryError. */
@EnabledIfSystemProperty(named = "largeBodies", matches = "true", disabledReason = "Needs -Plarge-bodies")
@Timeout(600)
class LargeHttpBodiesTest {
    private static final int MIB = 1024 * 1024;
    private static final int LARGEST = 32 * MIB;
    private static final int AT_ONCE = 8;
    private static final byte[] TEXT = "\u20ac".repeat(LARGEST / 3).getBytes(UTF_8);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    static Path folder;

    private static Process server;
    private static Map<String, Object> addresses;
    private static String token;

    /** @param refusal the text of an answer that is an error */
    private record Answer(int status, long bytes, String refusal) {}

    @BeforeAll
    static void start() throws IOException {
        Path out = folder.resolve("out");
        server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "server",
                        "--json",
                        "--port",
                        "0",
                        "--data",
                        folder.resolve("data").toString())
                .redirectOutput(out.toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(2)).until(() -> Files.readString(out).contains("\n"));
        addresses = Json.readObject(Files.readAllBytes(out));
        token = Files.readString(folder.resolve("data/http.token")).strip();
    }

    @AfterEach
    void serverHasNotRunOutOfMemory() throws IOException {
        assertThat(Files.readString(folder.resolve("out")) + Files.readString(folder.resolve("log")))
                .doesNotContain("OutOfMemory");
        assertThat(server.isAlive()).isTrue();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void largestRawBodiesAreSentDownloadedAndReceived() {
        String queue = create("raw");
        byte[] bytes = new byte[LARGEST];

        List<Answer> sent = atOnce(call -> switch (call % 3) {
            case 0 -> post(queue + "/messages/raw", BodyPublishers.ofByteArray(bytes));
            case 1 -> post(queue + "/messages/raw?bodyType=text", BodyPublishers.ofByteArray(TEXT));
            default ->
                post(queue + "/messages/raw", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(bytes)));
        });
        assertThat(sent).extracting(Answer::status).containsOnly(201);
        List<?> listed = (List<?>) json(queue + "/messages").get("messages");
        assertThat(listed).hasSize(AT_ONCE);

        List<Answer> downloads = atOnce(
                call -> request(queue + "/messages/" + ((Map<?, ?>) listed.get(call)).get("lookupId") + "/body"));
        List<Answer> receives = atOnce(call -> post(queue + "/receive?leaseMillis=600000", BodyPublishers.noBody()));

        assertThat(downloads).allMatch(answer -> answer.bytes() >= TEXT.length);
        assertThat(receives).allMatch(answer -> answer.bytes() >= TEXT.length);
    }

    @Test
    void largestJsonThatFitsIsSentAndLargerIsRefused() {
        String messages = create("json") + "/messages";
        byte[] fits = ("{\"body\":\"" + "x".repeat(14 * MIB) + "\u20ac\"}").getBytes(UTF_8);

        assertThat(atOnce(call -> post(messages, BodyPublishers.ofByteArray(fits))))
                .extracting(Answer::status)
                .containsOnly(201);
        assertThat(atOnce(call -> post(messages, BodyPublishers.ofByteArray(TEXT))))
                .allMatch(LargeHttpBodiesTest::asksForMoreHeap);
    }

    @Test
    void textThatGrowsInUtf8IsRefused() {
        String raw = create("converted") + "/messages/raw";
        byte[] euros = new byte[LARGEST];
        Arrays.fill(euros, (byte) 0x80);

        assertThat(atOnce(call -> post(raw, BodyPublishers.ofByteArray(euros))
                        .header("Content-Type", "text/plain; charset=windows-1252")))
                .allMatch(LargeHttpBodiesTest::asksForMoreHeap);
    }

    @Test
    void millionsOfSmallValuesAreRefusedAsJsonAndStay() {
        String queue = create("values");
        try (var connector = new Connector(LannerUrl.parse((String) addresses.get("url")));
                Client client = connector.connect()) {
            QueueName name = QueueName.parse("values");
            byte[] values = new byte[6 * MIB];
            Arrays.fill(values, (byte) 2); // Each pair is a value of the type byte.
            client.openSession(AcknowledgeMode.AUTOMATIC)
                    .sender()
                    .send(
                            name,
                            Draft.of(Map.of()).withBody(BodyType.STREAM, values).encode(name, client.nextMessageId()),
                            Use.SEND);
        }

        assertThat(atOnce(call -> post(queue + "/receive?waitMillis=60000", BodyPublishers.noBody())))
                .allMatch(LargeHttpBodiesTest::asksForMoreHeap);
        assertThat(json(queue)).containsEntry("messages", 1).containsEntry("held", 0);
    }

    private static boolean asksForMoreHeap(Answer answer) {
        return answer.status() == 413 && answer.refusal().contains("-Xmx");
    }

    private static String create(String queue) {
        assertThat(call(post("", BodyPublishers.ofString("{\"name\":\"" + queue + "\"}")))
                        .join()
                        .status())
                .isEqualTo(201);
        return "/" + queue;
    }

    private static Map<String, Object> json(String path) {
        return Json.readObject(HTTP.sendAsync(request(path).build(), BodyHandlers.ofByteArray())
                .join()
                .body());
    }

    private static List<Answer> atOnce(IntFunction<HttpRequest.Builder> requests) {
        List<CompletableFuture<Answer>> calls = IntStream.range(0, AT_ONCE)
                .mapToObj(requests)
                .map(LargeHttpBodiesTest::call)
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }

    /** Tries again while the server says to. */
    private static CompletableFuture<Answer> call(HttpRequest.Builder request) {
        var bytes = new AtomicLong();
        HttpResponse.BodyHandler<String> counting = head -> head.statusCode() >= 400
                ? BodySubscribers.ofString(UTF_8)
                : BodySubscribers.mapping(
                        BodySubscribers.ofByteArrayConsumer(
                                part -> part.ifPresent(some -> bytes.addAndGet(some.length))),
                        end -> "");
        return HTTP.sendAsync(request.build(), counting)
                .thenCompose(
                        answer -> answer.statusCode() == 503 && answer.body().contains("Try again")
                                ? call(request)
                                : CompletableFuture.completedFuture(
                                        new Answer(answer.statusCode(), bytes.get(), answer.body())));
    }

    private static HttpRequest.Builder post(String path, BodyPublisher body) {
        return request(path).POST(body);
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(addresses.get("httpUrl") + "/api/queues" + path))
                .header("Authorization", "Bearer " + token);
    }
}
