package dev.lanner.web;

import static dev.lanner.core.error.ErrorCode.BRANCH_NOT_FOUND;
import static dev.lanner.core.error.ErrorCode.INVALID_ARGUMENT;
import static dev.lanner.core.error.ErrorCode.INVALID_SELECTOR;
import static dev.lanner.core.error.ErrorCode.INVALID_URL;
import static dev.lanner.core.error.ErrorCode.MALFORMED;
import static dev.lanner.core.error.ErrorCode.QUEUE_EXISTS;
import static dev.lanner.core.error.ErrorCode.QUEUE_NOT_FOUND;
import static dev.lanner.web.Served.path;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.ClientSession;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Use;
import dev.lanner.operations.Draft;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdministrationTest {
    private static final Served SERVED =
            Served.inMemory(options -> options.withTriggers(() -> List.of(Map.of("name", "mail"))));

    private final Caller api = SERVED.withToken();

    @AfterAll
    static void stop() {
        SERVED.close();
    }

    @Test
    void queueIsCreatedChangedPausedPurgedAndDeleted() {
        assertThat(api.post("/api/queues", "{'name':'orders','label':'Tea','quotaBytes':5000}")
                        .is(201)
                        .json())
                .containsEntry("label", "Tea")
                .containsEntry("type", "private");
        api.post("/api/queues", "{'name':'orders'}").refused(409, QUEUE_EXISTS);
        assertThat(api.call("PATCH", path("orders"), "{'quotaBytes':null,'maxAttempts':3}")
                        .json())
                .containsEntry("label", "Tea")
                .containsEntry("quotaBytes", null)
                .containsEntry("maxAttempts", 3);
        api.send("orders", "a", "b");

        api.post(path("orders") + "/pause").is(204);
        assertThat(api.receive("orders", "waitMillis=0")).isEmpty();
        assertThat((String) api.get(path("orders")).json().get("holdUp")).contains("paused");
        api.post(path("orders") + "/resume").is(204);
        assertThat(SERVED.status("orders").paused()).isFalse();

        assertThat(api.post(path("orders") + "/purge").json()).containsEntry("removed", 2);
        api.delete(path("orders")).ok();
        api.get(path("orders")).refused(404, QUEUE_NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/b",
                "../../up",
                "100%",
                "%2B",
                "%2F",
                "a.b..c",
                "x$y",
                "a b",
                "a?b#c",
                "thé",
                ".\\public",
                ".\\private$\\..",
                ".\\private$\\.",
                "...",
                "{x}",
                "messages"
            })
    void anyNameWorksInAPath(String name) {
        String canonical = SERVED.status(SERVED.create(name)).name();

        api.send(name, "tea");

        assertThat(api.get(path(name)).json()).containsEntry("name", canonical).containsEntry("messages", 1);
        assertThat(api.get(path(name + ";poison")).json()).containsEntry("messages", 0);
        api.delete(path(name)).ok();
    }

    @Test
    void semicolonAndDollarNeedNoEncoding() {
        assertThat(api.get("/api/queues/system$;deadletter").json()).containsEntry("type", "system");
    }

    @Test
    void listingIsFilteredSortedPagedAndCutToTheFieldsAskedFor() {
        List.of("list.a", "list.b", "list.c").forEach(SERVED::create);
        api.send("list.c", "1", "2");
        api.send("list.b", "1");

        Caller.Answer page = api.get("/api/queues?filter=LIST.&sort=messages&offset=1&limit=1&fields=name,messages");

        assertThat(page.list("queues")).containsExactly(Map.of("name", "list.b", "messages", 1));
        assertThat(page.json()).containsEntry("total", 3);
        assertThat(api.get("/api/queues?filter=list.&heldUp=true").each("queues", "name"))
                .containsExactly("list.b", "list.c");
        assertThat(api.get("/api/queues?type=system").each("queues", "name"))
                .contains("system$;deadletter")
                .doesNotContain("list.a");
        assertThat(api.with("Accept-Encoding", "gzip").get("/api/queues").header("Content-Encoding"))
                .isEqualTo("gzip");
    }

    @Test
    void mistakesAreNamedAndChangeNothing() {
        String queue = SERVED.newQueue();
        api.send(queue, "kept");

        assertThat(api.post(path(queue) + "/purge?selector=x").refused(400, INVALID_ARGUMENT))
                .contains("selector");
        assertThat(api.get("/api/queues?filtr=x").refused(400, INVALID_ARGUMENT))
                .contains("'filter'");
        assertThat(api.get("/api/queues?fields=nme").refused(400, INVALID_ARGUMENT))
                .contains("'name'");
        assertThat(api.get("/api/queues?limit=0").refused(400, INVALID_ARGUMENT))
                .contains("limit");
        assertThat(api.get("/api/queues?sort=size").refused(400, INVALID_ARGUMENT))
                .contains("bytes");
        assertThat(api.get("/api/queues?limit=1&limit=2").refused(400, INVALID_ARGUMENT))
                .contains("twice");
        assertThat(api.get("/api/queues?filter=%FF").refused(400, INVALID_ARGUMENT))
                .contains("UTF-8");
        assertThat(api.call("PATCH", path(queue), "{'lable':'x'}").refused(400, INVALID_ARGUMENT))
                .contains("'label'");
        assertThat(api.call("PATCH", path(queue), "{'label':").refused(400, INVALID_ARGUMENT))
                .contains("not JSON");
        assertThat(api.call("PUT", path(queue), "").is(405).header("Allow")).isEqualTo("DELETE, GET, PATCH");
        api.post(path(queue) + "/purge", "{'selector':'x = 1'}").refused(400, INVALID_ARGUMENT);
        api.post(path(queue) + "/resume", "{}").is(204);
        api.get("/api/queus").refused(404, INVALID_URL);
        api.get("/api/queues/%FF").refused(400, MALFORMED);
        assertThat(api.bodies(queue)).containsExactly("kept");
    }

    @Test
    void topicGivesCopiesToItsQueuesAndSubscriptions() {
        String member = SERVED.newQueue();
        api.post("/api/topics", "{'name':'prices'}").is(201);
        api.call("PUT", "/api/topics/prices/queues/" + member, "").is(204);
        try (ClientSession session = SERVED.owner.openSession(AcknowledgeMode.AUTOMATIC)) {
            session.subscribe(
                    QueueName.topic("prices"), "", new Membership(Membership.Kind.DURABLE, "shop", "audit", ""));
        }

        api.send("topic:prices", "tea");

        assertThat(api.call("PATCH", "/api/topics/prices", "{'label':'Prices'}").json())
                .containsEntry("label", "Prices")
                .containsEntry("queues", List.of(member));
        assertThat(api.get("/api/topics").each("topics", "name")).containsExactly("topic:prices");
        assertThat(api.get("/api/subscriptions").each("subscriptions", "name"))
                .containsExactly("subscription:shop/audit");
        assertThat(api.bodies(member)).containsExactly("tea");
        assertThat(api.receive("subscription:shop/audit", ""))
                .singleElement()
                .extracting("body")
                .isEqualTo("tea");
        api.delete("/api/topics/prices/queues/" + member).is(204);
        assertThat(api.get("/api/topics/topic:prices").json()).containsEntry("queues", List.of());
        api.delete("/api/topics/prices").ok();
    }

    @Test
    void messagesForAPeerShowInAnOutgoingQueue() {
        api.call("PUT", "/api/peers/hq", "{'aliases':['head-office']}").is(204);
        api.send("orders@hq", "tea");

        assertThat(api.get("/api/peers").list("peers"))
                .singleElement()
                .satisfies(peer ->
                        assertThat(peer).containsEntry("state", "listening").containsEntry("messages", 1));
        String outgoing =
                (String) api.get("/api/outgoing").each("outgoing", "name").get(0);
        assertThat(api.bodies(outgoing)).containsExactly("tea");
        api.delete("/api/peers/hq").is(409);
        api.post(path(outgoing) + "/purge").ok();
        api.delete("/api/peers/hq").is(204);
    }

    @Test
    void machineItsTriggersAndItsDirectoryAreShown() {
        SERVED.create(".\\notices");

        assertThat(api.call("PATCH", "/api/machine", "{'quotaBytes':900000000}").json())
                .containsEntry("quotaBytes", 900_000_000)
                .containsKey("uptimeMillis");
        assertThat(api.call("PATCH", "/api/machine", "{'quotaBytes':null}").json())
                .containsEntry("quotaBytes", null);
        assertThat(api.get("/api/triggers").each("triggers", "name")).containsExactly("mail");
        assertThat(api.get("/api/directory?filter=notices").list("queues")).hasSize(1);
    }

    @Test
    void branchInDoubtIsShownForcedAndForgotten() throws XAException {
        var queue = QueueName.parse(SERVED.newQueue());
        var id = BranchId.parse("7:01:02");
        try (ClientSession session = SERVED.owner.openSession(AcknowledgeMode.AUTOMATIC)) {
            session.xaResource().start(id, XAResource.TMNOFLAGS);
            session.sender()
                    .send(queue, Draft.of(Map.of("body", "pay")).encode(queue, SERVED.owner.nextMessageId()), Use.SEND);
            session.xaResource().end(id, XAResource.TMSUCCESS);
            session.xaResource().prepare(id);
        }
        String branch = "/api/transactions/"
                + api.get("/api/transactions").each("transactions", "key").get(0);

        assertThat(api.get(branch).each("messages", "textStart")).containsExactly("pay");
        api.post(branch + "/commit").is(204);

        assertThat(api.bodies(queue.toString())).containsExactly("pay");
        assertThat(api.get("/api/transactions").each("transactions", "state")).containsExactly("forced-commit");
        api.post(branch + "/forget").is(204);
        api.post(branch + "/rollback").refused(404, BRANCH_NOT_FOUND);
    }

    @Test
    void jobsMoveRetryAndDeleteTheChosenMessages() {
        String queue = SERVED.newQueue();
        api.send(queue, "a", "b");
        api.post(path(queue) + "/messages", "{'body':'c','properties':{'bad':true}}")
                .ok();

        assertThat(job("{'action':'move','queue':'%s','to':'%1$s;poison','selector':'bad = true'}".formatted(queue)))
                .containsEntry("state", "done")
                .containsEntry("done", 1);
        assertThat(api.bodies(queue + ";poison")).containsExactly("c");
        Object first = api.peek(queue).get(0).get("lookupId");
        assertThat(job("{'action':'delete','queue':'%s','lookupIds':['%s','5']}".formatted(queue, first)))
                .containsEntry("done", 1)
                .containsEntry("skipped", 1);
        Map<String, Object> retry = job("{'action':'retry','queue':'%s;poison','all':true}".formatted(queue));

        assertThat(api.bodies(queue)).containsExactly("b", "c");
        assertThat(api.get("/api/jobs").each("jobs", "id").get(0)).isEqualTo(retry.get("id"));
        assertThat(api.post("/api/jobs/" + retry.get("id") + "/cancel").json()).containsEntry("state", "done");
    }

    @Test
    void jobThatCannotBeginIsRefusedAtOnce() {
        String queue = SERVED.newQueue();
        api.send(queue, "kept");
        String delete = "{'action':'delete','queue':'" + queue + "'";

        api.post("/api/jobs?waitMillis=60001", delete + ",'all':true}").refused(400, INVALID_ARGUMENT);
        assertThat(api.get("/api/jobs").each("jobs", "queue")).doesNotContain(queue);
        api.post("/api/jobs", delete + "}").refused(400, INVALID_ARGUMENT);
        api.post("/api/jobs", delete + ",'selector':' '}").refused(400, INVALID_ARGUMENT);
        api.post("/api/jobs", delete + ",'selector':'a ='}").refused(400, INVALID_SELECTOR);
        api.post("/api/jobs", "{'action':'move','queue':'%s','to':'nowhere','all':true}".formatted(queue))
                .refused(404, QUEUE_NOT_FOUND);
        assertThat(job(delete + ",'lookupIds':[]}")).containsEntry("done", 0);

        assertThat(api.bodies(queue)).containsExactly("kept");
    }

    @Test
    void missingQueueGetsNoAdviceAboutAClientsUrl() {
        assertThat(api.post(path("nowhere") + "/receive").refused(404, QUEUE_NOT_FOUND))
                .endsWith("does not exist. Create it first.");
    }

    private Map<String, Object> job(String json) {
        return api.post("/api/jobs?waitMillis=60000", json).is(202).json();
    }
}
