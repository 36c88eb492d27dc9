package dev.lanner.web;

import static dev.lanner.core.error.ErrorCode.ALREADY_DONE;
import static dev.lanner.core.error.ErrorCode.INVALID_ARGUMENT;
import static dev.lanner.core.error.ErrorCode.MESSAGE_NOT_FOUND;
import static dev.lanner.core.error.ErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.core.error.ErrorCode.QUOTA_EXCEEDED;
import static dev.lanner.web.Served.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.lanner.operations.Json;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeasesTest {
    private static final Served SERVED = Served.inMemory();

    private final Caller api = SERVED.withToken();
    private final String queue = SERVED.newQueue();

    @AfterAll
    static void stop() {
        SERVED.close();
    }

    @Test
    void longPollGetsAnArrivalWhichIsHiddenUntilItIsConfirmed() {
        CompletableFuture<Caller.Answer> poll = api.start("POST", path(queue) + "/receive?waitMillis=60000", "");
        await().until(() -> SERVED.status(queue).consumers() == 1);

        api.send(queue, "tea");

        String confirm = "/api/leases/" + poll.join().each("messages", "lease").get(0) + "/confirm";
        assertThat(api.receive(queue, "waitMillis=0")).isEmpty();
        assertThat(api.get(path(queue) + "/consumers").each("consumers", "held"))
                .containsExactly(1);
        api.post(confirm).is(204);
        assertThat(SERVED.status(queue).messages()).isZero();
        api.post(confirm).refused(410, MESSAGE_NOT_FOUND);
    }

    @Test
    void eachMessageOfOneReceiveIsSettledOnItsOwn() {
        api.send(queue, "confirmed", "returned", "poisoned", "held", "left");
        List<Map<String, Object>> leased = api.receive(queue, "count=4");

        api.post("/api/leases/" + leased.get(0).get("lease") + "/confirm").is(204);
        api.post("/api/leases/" + leased.get(1).get("lease") + "/give-back").is(204);
        api.post("/api/leases/" + leased.get(2).get("lease") + "/give-back?poison=true")
                .is(204);

        assertThat(api.bodies(queue + ";poison")).containsExactly("poisoned");
        assertThat(api.receive(queue, "count=9"))
                .extracting("body", "deliveryCount", "abortCount")
                .containsExactly(tuple("returned", 2, 1), tuple("left", 1, 0));
    }

    @Test
    void leasedMessageHoldsBackTheRestOfItsGroup() {
        for (String body : List.of("first", "second")) {
            api.post(path(queue) + "/messages", "{'body':'" + body + "','properties':{'JMSXGroupID':'g'}}")
                    .ok();
        }
        String lease = api.lease(queue);

        assertThat(api.receive(queue, "waitMillis=0")).isEmpty();
        api.post("/api/leases/" + lease + "/confirm").ok();
        assertThat(api.receive(queue, "")).extracting("body").containsExactly("second");
    }

    @Test
    void leaseThatRunsOutIsAFailedAttempt() {
        api.call("PATCH", path(queue), "{'maxAttempts':2}").ok();
        api.send(queue, "tea");
        Object first = api.receive(queue, "leaseMillis=1").get(0).get("lease");

        assertThat(api.receive(queue, "leaseMillis=1&waitMillis=30000").get(0)).containsEntry("deliveryCount", 2);

        await().until(() -> SERVED.status(queue).poisoned() == 1);
        api.post("/api/leases/" + first + "/confirm").refused(410, MESSAGE_NOT_FOUND);
    }

    @Test
    void extendingSetsWhenTheLeaseEnds() {
        api.send(queue, "tea");
        String lease = (String) api.receive(queue, "leaseMillis=3600000").get(0).get("lease");

        api.post("/api/leases/" + lease + "/extend?leaseMillis=1").ok();

        assertThat(api.receive(queue, "waitMillis=30000"))
                .extracting("deliveryCount")
                .containsExactly(2);
    }

    @Test
    void pollerThatHasGoneCostsTheMessageNothing() throws IOException {
        Socket poller = poll();
        await().until(() -> SERVED.status(queue).consumers() == 1);
        poller.close();

        api.send(queue, "tea");

        assertThat(api.receive(queue, "waitMillis=20000"))
                .extracting("deliveryCount", "abortCount")
                .containsExactly(tuple(1, 0));
    }

    @Test
    void pollerThatLeavesDuringALongAnswerCostsTheMessageNothing() throws IOException {
        api.post(path(queue) + "/messages/raw", new byte[12_000_000]).ok();
        try (Socket poller = poll()) {
            assertThat(poller.getInputStream().read()).isEqualTo('H');
        }

        assertThat(api.receive(queue, "waitMillis=20000&maxBodyBytes=0"))
                .extracting("abortCount")
                .containsExactly(0);
    }

    @Test
    void hundredsOfPollersLeaveOtherCallsFreeAndEndWhenTheyHangUp() throws IOException {
        List<Socket> pollers = Stream.generate(this::poll).limit(300).toList();
        await().atMost(Duration.ofMinutes(2)).until(() -> SERVED.status(queue).consumers() == 300);

        api.get("/health").is(200);
        api.send(SERVED.newQueue(), "tea");

        for (Socket poller : pollers) {
            poller.close();
        }
        await().until(() -> SERVED.status(queue).consumers() == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"any", "transactional", "non-transactional"})
    void commitConfirmsLeasesOfSeveralReceivesAndSends(String kind) {
        String other = queue + "-" + kind;
        api.post("/api/queues", "{'name':'%s','kind':'%s'}".formatted(other, kind))
                .ok();
        api.send(queue, "a", "kept");
        api.send(other, "b");
        Map<String, Object> received = api.receive(queue, "count=2").get(0);
        Object commit = Map.of(
                "confirm", List.of(received.get("lease"), api.lease(other)),
                "send", List.of(Map.of("queue", other, "message", received)));

        Caller.Answer done = api.post("/api/commit", Json.write(commit).getBytes(UTF_8));

        assertThat(done.json()).containsEntry("confirmed", 2);
        assertThat(api.bodies(queue)).containsExactly("kept");
        assertThat(api.peek(other))
                .extracting("id", "body")
                .containsExactly(tuple(done.each("sent", "id").get(0), "a"));
    }

    @Test
    void refusedCommitSendsNothingAndLeavesTheLease() {
        String target = SERVED.newQueue();
        api.send(queue, "a");
        String lease = api.lease(queue);
        String commit = "{'confirm':['%s'%s],'send':[{'queue':'%s','message':{}},{'queue':'%s','message':{%s}}]}";

        api.post("/api/commit", commit.formatted(lease, "", target, "nowhere", ""))
                .refused(404, QUEUE_NOT_FOUND);
        api.post("/api/commit", commit.formatted(lease, ",'over'", target, target, ""))
                .refused(410, MESSAGE_NOT_FOUND);
        assertThat(api.post("/api/commit", commit.formatted(lease, "", target, target, "'priority':10"))
                        .refused(400, INVALID_ARGUMENT))
                .startsWith("send[1]");

        api.post("/api/leases/" + lease + "/confirm").is(204);
        assertThat(SERVED.status(target).messages()).isZero();
    }

    @Test
    void commitOverAQuotaGivesTheMessageBack() {
        String full = SERVED.newQueue();
        api.call("PATCH", path(full), "{'quotaBytes':10}").ok();
        api.send(queue, "a");

        api.post(
                        "/api/commit",
                        "{'confirm':['%s'],'send':[{'queue':'%s','message':{}}]}".formatted(api.lease(queue), full))
                .refused(507, QUOTA_EXCEEDED);

        assertThat(api.receive(queue, "")).extracting("body").containsExactly("a");
    }

    @Test
    void concurrentRepeatsWithOneKeyTakeEffectOnce() {
        String target = SERVED.newQueue();
        api.send(queue, "a");
        String commit =
                "{'confirm':['%s'],'send':[{'queue':'%s','message':{'body':'b'}}]}".formatted(api.lease(queue), target);
        List<CompletableFuture<Caller.Answer>> repeats = new ArrayList<>();

        for (int i = 0; i < 12; i++) {
            repeats.add(api.with("Idempotency-Key", queue)
                    .with("traceparent", "try-" + i)
                    .start("POST", "/api/commit", commit));
        }

        assertThat(repeats.stream().map(each -> each.join().json()).distinct()).hasSize(1);
        assertThat(repeats)
                .filteredOn(each -> each.join().header("Idempotent-Replayed") == null)
                .hasSize(1);
        assertThat(api.bodies(target)).containsExactly("b");
        assertThat(SERVED.status(queue).messages()).isZero();
    }

    @Test
    void keyIsRefusedForAnotherRequestButIsNotSpentByAFailure() {
        Caller keyed = api.with("Idempotency-Key", queue);
        String raw = path(queue + "-later") + "/messages/raw?bodyType=text";
        keyed.post(raw, "a").refused(404, QUEUE_NOT_FOUND);
        SERVED.create(queue + "-later");
        keyed.post(raw, "a").is(201);

        keyed.post(raw, "b").refused(422, ALREADY_DONE);
        keyed.post(raw + "&label=x", "a").refused(422, ALREADY_DONE);
        keyed.with("Lanner-Label", "x").post(raw, "a").refused(422, ALREADY_DONE);
        keyed.post(path(queue + "-later") + "/purge").refused(400, INVALID_ARGUMENT);

        assertThat(api.bodies(queue + "-later")).containsExactly("a");
    }

    @Test
    void triggerCanPostToARawSendOnceForEachMessage() {
        Caller trigger = api.with("Lanner-Message-Id", queue).with("Idempotency-Key", queue);

        trigger.post(path(queue) + "/messages/raw?bodyType=text", "a").is(201);
        trigger.post(path(queue) + "/messages/raw?bodyType=text", "a").is(201);

        assertThat(api.bodies(queue)).containsExactly("a");
    }

    @Test
    void keysAndTheTokenOutlastARestartButLeasesDoNot(@TempDir Path folder) {
        String entry = "{'queue':'orders','message':{}}";
        String thousand = "{'send':[" + (entry + ",").repeat(999) + entry + "]}";
        Map<String, Object> first;
        String lease;
        String token;
        try (var served = Served.in(folder)) {
            served.create("orders");
            first = served.withToken()
                    .with("Idempotency-Key", "k")
                    .post("/api/commit", thousand)
                    .json();
            lease = served.withToken().lease("orders");
            token = served.token();
        }

        try (var served = Served.in(folder)) {
            Caller again = served.stranger().with("Authorization", "Bearer " + token);

            assertThat(again.with("Idempotency-Key", "k")
                            .post("/api/commit", thousand)
                            .json())
                    .isEqualTo(first);
            again.post("/api/leases/" + lease + "/confirm").refused(410, MESSAGE_NOT_FOUND);
            assertThat(served.status("orders").messages()).isEqualTo(1000);
            assertThat(again.receive("orders", "")).extracting("deliveryCount").containsExactly(2);
        }
    }

    private Socket poll() {
        return SERVED.write(
                "POST %s/receive?waitMillis=60000&leaseMillis=600000 HTTP/1.1\nHost: localhost\nAuthorization: Bearer %s\n\n"
                        .formatted(path(queue), SERVED.token()));
    }
}
