package dev.lanner.web;

import static dev.lanner.core.error.ErrorCode.INVALID_ARGUMENT;
import static dev.lanner.core.error.ErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.core.error.ErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.core.error.ErrorCode.QUOTA_EXCEEDED;
import static dev.lanner.web.Served.encode;
import static dev.lanner.web.Served.path;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.operations.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final Served SERVED = Served.inMemory();
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    private final Caller api = SERVED.withToken();
    private final String queue = SERVED.newQueue();
    private final String messages = path(queue) + "/messages";

    @AfterAll
    static void stop() {
        SERVED.close();
    }

    @Test
    void longTextComesBackAsJsonWhereverItsCharactersFall() {
        String text = "\"t\u00e9\ud83c\udf75\n\u0001\u20ac\\".repeat(20_000);
        api.post(messages + "/raw?bodyType=text", text.getBytes(UTF_8)).is(201);

        assertThat(api.receive(queue, "waitMillis=30000").get(0)).containsEntry("body", text);
    }

    @Test
    void longTextThatIsMalformedComesBackAsItsBytes() {
        byte[] bytes = "x".repeat(20_000).getBytes(UTF_8);
        bytes[bytes.length - 1] = (byte) 0xC3;
        String base64 = Base64.getEncoder().encodeToString(bytes);
        api.post(messages, "{'bodyType':'text','bodyBase64':'" + base64 + "'}").is(201);

        assertThat(api.receive(queue, "waitMillis=30000").get(0))
                .containsEntry("bodyBase64", base64)
                .doesNotContainKey("body");
    }

    @Test
    void startOfAMapIsDownloadedWithTheLengthOfAllItsJson() {
        api.post(messages, "{'bodyType':'map','body':{'tea':'oolong'}}").is(201);

        Caller.Answer start = api.get(messages + "/" + api.peek(queue).get(0).get("lookupId") + "/body?maxBodyBytes=6");

        assertThat(start.ok().text()).isEqualTo("{\"tea\"");
        assertThat(start.header("Lanner-Body-Bytes")).isEqualTo("16");
    }

    @Test
    void fieldsComeBackAsTheyWereSent() {
        String receipts = SERVED.newQueue();
        Map<String, Object> sent = Map.of(
                "body",
                "thé",
                "label",
                "Order",
                "priority",
                7,
                "appSpecific",
                12,
                "correlationId",
                "r-1",
                "replyTo",
                receipts,
                "adminQueue",
                receipts,
                "acknowledge",
                1,
                "timeToLiveMillis",
                600_000,
                "properties",
                Map.of("region", "north", "JMS_Lanner_Extension", "AQI="));

        Object id = api.post(messages, Json.write(sent).getBytes(UTF_8))
                .is(201)
                .json()
                .get("id");

        assertThat(api.peek(queue).get(0))
                .containsAllEntriesOf(sent)
                .containsEntry("id", id)
                .containsEntry("bodyBytes", 4);
        assertThat(api.peek(receipts))
                .singleElement()
                .extracting("correlationId")
                .isEqualTo(id);
    }

    @Test
    void rawBodyTakesFieldsFromTheQueryAndFromHeaders() {
        api.with("Content-Type", "text/plain; charset=ISO-8859-1")
                .with("Lanner-Correlation-Id", "r-1")
                .post(
                        messages + "/raw?label=th%C3%A9&priority=9&persistent=false&journal=true&property.region=north",
                        "thé".getBytes(ISO_8859_1))
                .is(201);

        assertThat(api.peek(queue).get(0))
                .containsAllEntriesOf(Map.of(
                        "body",
                        "thé",
                        "label",
                        "thé",
                        "priority",
                        9,
                        "persistent",
                        false,
                        "journal",
                        true,
                        "correlationId",
                        "r-1",
                        "properties",
                        Map.of("region", "north")));
    }

    @Test
    void longBodyStaysOutOfAPageAndDownloadsWhole() {
        byte[] body = new byte[1_500_000];
        new Random(1).nextBytes(body);
        api.start("POST", messages + "/raw", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                .join()
                .is(201);
        api.send(queue, "x".repeat(400_000), "short");

        Caller.Answer page = api.get(messages);

        assertThat(page.text()).hasSizeLessThan(3000);
        assertThat(page.each("messages", "bodyBytes")).containsExactly(1_500_000, 400_000, 5);
        assertThat(page.each("messages", "textStart")).containsExactly(null, "x".repeat(200), null);
        String first = messages + "/" + page.each("messages", "lookupId").get(0);
        assertThat(api.get(first + "/body").response().body()).isEqualTo(body);
        Caller.Answer start = api.get(first + "/body?maxBodyBytes=10");
        assertThat(start.response().body()).isEqualTo(Arrays.copyOf(body, 10));
        assertThat(start.header("Lanner-Body-Bytes")).isEqualTo("1500000");
        assertThat(api.receive(queue, "maxBodyBytes=0").get(0)).containsEntry("bodyOmitted", true);
        assertThat(api.get(first).json())
                .containsEntry("bodyBase64", Base64.getEncoder().encodeToString(body));
        assertThat(api.receive(queue, "").get(0)).containsEntry("body", "x".repeat(400_000));
    }

    @Test
    void bodyIsNeverServedAsSomethingThatABrowserRuns() {
        api.with("Content-Type", "text/html")
                .post(messages + "/raw", "<script>1</script>")
                .ok();
        api.post(messages, "{'bodyType':'map','body':{'cups':2}}").ok();
        List<Object> ids = api.get(messages).each("messages", "lookupId");

        Caller.Answer body = api.get(messages + "/" + ids.get(0) + "/body");

        assertThat(body.text()).isEqualTo("<script>1</script>");
        assertThat(body.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(body.header("Content-Disposition")).startsWith("attachment");
        assertThat(body.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(body.header("Content-Security-Policy")).contains("sandbox");
        assertThat(api.get(messages + "/" + ids.get(1) + "/body").text()).isEqualTo("{\"cups\":2}");
        api.get(messages + "/77/body").refused(404, MESSAGE_NOT_FOUND);
    }

    @Test
    void cursorStepsThroughEachMatchOnceAndCostsNoAttempt() {
        for (int i = 0; i < 8; i++) {
            api.post(
                            messages,
                            "{'body':'%d','delayMillis':%d,'properties':{'n':%1$d}}".formatted(i, i == 3 ? 600_000 : 0))
                    .ok();
        }
        List<List<Object>> pages = new ArrayList<>();

        for (Object cursor = ""; cursor != null; ) {
            Caller.Answer page = api.get(
                    messages + "?limit=2&selector=" + encode("n > 1") + (cursor.equals("") ? "" : "&cursor=" + cursor));
            pages.add(page.each("messages", "body"));
            cursor = page.json().get("next");
        }

        assertThat(pages).containsExactly(List.of("2", "3"), List.of("4", "5"), List.of("6", "7"));
        assertThat(api.receive(queue, "count=9"))
                .hasSize(7)
                .extracting("deliveryCount")
                .containsOnly(1);
    }

    @Test
    void traceHeadersTravelWithTheMessage() {
        api.with("traceparent", TRACE)
                .with("tracestate", "a=1")
                .with("baggage", "user=ann")
                .send(queue, "traced");

        Caller.Answer received = api.post(path(queue) + "/receive");

        assertThat(received.each("messages", "properties"))
                .containsExactly(Map.of("traceparent", TRACE, "tracestate", "a=1", "baggage", "user=ann"));
        assertThat(List.of(received.header("traceparent"), received.header("tracestate"), received.header("baggage")))
                .containsExactly(TRACE, "a=1", "user=ann");
    }

    @Test
    void propertyCannotAddAHeader() {
        api.with("tracestate", "a=1")
                .post(messages, "{'properties':{'traceparent':'x\\r\\nSet-Cookie: a=b'}}")
                .ok();

        Caller.Answer received = api.post(path(queue) + "/receive").ok();

        assertThat(received.response().headers().map().keySet())
                .doesNotContain("traceparent", "tracestate", "set-cookie");
    }

    @Test
    void refusedExpressSendIsReportedToItsOwnCall() {
        api.call("PATCH", path(queue), "{'quotaBytes':500}").ok();

        api.post(messages, "{'persistent':false,'body':'%s'}".formatted("x".repeat(900)))
                .refused(507, QUOTA_EXCEEDED);

        api.post(messages, "{'persistent':false,'body':'fits'}").is(201);
        assertThat(api.bodies(queue)).containsExactly("fits");
    }

    @Test
    void badMessageIsRefusedWithItsCause() {
        assertThat(api.post(messages, "{'lable':'x'}").refused(400, INVALID_ARGUMENT))
                .contains("'label'");
        assertThat(api.post(messages + "/raw?priority=high", "x").refused(400, INVALID_ARGUMENT))
                .contains("priority");
        assertThat(api.post(messages + "/raw?bodyType=text", new byte[] {-1}).refused(400, INVALID_ARGUMENT))
                .contains("UTF-8");
        assertThat(api.post(messages, "{'body':" + "[".repeat(50_000)).refused(400, INVALID_ARGUMENT))
                .contains("deep");
        assertThat(api.post(messages, "{'body':[" + "0,".repeat(200_000) + "0]}")
                        .refused(400, INVALID_ARGUMENT))
                .contains("200000");
        assertThat(api.post(messages, "{'bodyOmitted':true}").refused(400, INVALID_ARGUMENT))
                .contains("without its body");
        api.with("Content-Encoding", "gzip").post(messages + "/raw", "x").is(415);
        api.post(path("nowhere") + "/messages", "{}").refused(404, QUEUE_NOT_FOUND);
        assertThat(SERVED.status(queue).messages()).isZero();
    }

    @Test
    void bodyThatIsTooLongOrCutShortIsNotSent() throws IOException {
        String head = "POST %s/raw HTTP/1.1\nHost: localhost\nAuthorization: Bearer %s\nContent-Length: "
                .formatted(messages, SERVED.token());

        assertThat(SERVED.exchange(head + "33554433"))
                .startsWith("HTTP/1.1 413")
                .contains("33554432");
        try (Socket socket = SERVED.write(head + "100\n\nhalf")) {
            socket.shutdownOutput();
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400");
        }

        assertThat(SERVED.status(queue).messages()).isZero();
    }
}
