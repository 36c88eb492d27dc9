package dev.lanner.web;

import static dev.lanner.core.error.ErrorCode.ACCESS_DENIED;
import static dev.lanner.core.error.ErrorCode.ACCOUNT_NOT_FOUND;
import static dev.lanner.core.error.ErrorCode.LOGIN_REFUSED;
import static dev.lanner.web.Served.basic;
import static dev.lanner.web.Served.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that has users. */
class AccessTest {
    @TempDir
    static Path folder;

    private static Served served;
    private static Caller admin;

    private final String queue = served.newQueue();

    @BeforeAll
    static void start() {
        served = new Served(
                "lanner:embedded:" + folder, options -> options.withHosts(List.of("Queues.example")), Served.LOOPBACK);
        admin = served.addUser("ann");
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void callHasOnlyItsLoginsRightsAndStamp() throws IOException {
        Caller shop = served.addUser("shop");
        shop.post(path(queue) + "/messages", "{}").refused(403, ACCESS_DENIED);
        assertThat(shop.get("/api/queues").list("queues")).isEmpty();

        admin.post("/api/rights", "{'action':'grant','account':'shop','rights':['send'],'target':'" + queue + "'}")
                .is(204);
        shop.with("X-Forwarded-For", "127.0.0.9")
                .post(path(queue) + "/messages", "{'sender':'ann'}")
                .is(201);

        assertThat(admin.peek(queue).get(0)).containsEntry("sender", "shop").containsEntry("encrypted", false);
        assertThat(admin.get("/api/rights?target=" + queue).each("rights", "allowed"))
                .containsExactly(List.of("send"));
        for (String path : List.of(path(queue) + "/messages", "/api/users", "/api/triggers", "/metrics")) {
            shop.get(path).refused(403, ACCESS_DENIED);
        }
        shop.post("/api/jobs", "{'action':'delete','all':true,'queue':'" + queue + "'}")
                .refused(403, ACCESS_DENIED);
        await().untilAsserted(() -> assertThat(folder.resolve("audit.log"))
                .content()
                .contains("user='shop' from='127.0.0.1' needs='send'")
                .doesNotContain("127.0.0.9"));
    }

    @Test
    void queueThatRequiresEncryptionRefusesPlainHttp() {
        admin.call("PATCH", path(queue), "{'requireEncryption':true}").ok();

        admin.post(path(queue) + "/messages", "{}").refused(403, ACCESS_DENIED);
    }

    @Test
    void leasesJobsAndKeysBelongToTheirUser() {
        Caller other = served.addUser("other");
        served.grant("other", queue, Right.SEND, Right.RECEIVE);
        admin.with("Idempotency-Key", "1").send(queue, "a");
        String lease = admin.lease(queue);
        Object job = admin.post("/api/jobs", "{'action':'delete','lookupIds':[],'queue':'" + queue + "'}")
                .json()
                .get("id");

        other.post("/api/leases/" + lease + "/confirm").is(410);
        other.get("/api/jobs/" + job).is(404);
        other.with("Idempotency-Key", "1").send(queue, "b");

        admin.post("/api/leases/" + lease + "/confirm").is(204);
        assertThat(admin.bodies(queue)).containsExactly("b");
    }

    @Test
    void wrongPasswordIsRefusedWhileTheRightOneIsPooledWhichThenHasToLogInAgain() throws IOException {
        Caller pooled = served.addUser("pooled");
        served.grant("pooled", queue, Right.RECEIVE);
        pooled.get(path(queue)).ok();
        Caller guesser = served.stranger().with("Authorization", basic("pooled", "not the password"));
        for (int guess = 0; guess < 3; guess++) {
            guesser.with("Authorization", basic("pooled", "guess " + guess))
                    .get(path(queue))
                    .is(401);
        }
        long lastGuess = System.nanoTime();

        guesser.get(path(queue)).refused(401, LOGIN_REFUSED);
        pooled.get(path(queue)).ok();

        // The fourth wrong password holds the next login back for 400 ms.
        assertThat(System.nanoTime() - lastGuess).isGreaterThan(400_000_000L);
    }

    @Test
    void newPasswordEndsTheOldOneItsSessionsItsPollsAndItsLeases() {
        Caller old = served.addUser("bob");
        served.grant("bob", queue, Right.RECEIVE);
        Object token = served.stranger()
                .post("/api/session", "{'user':'bob','password':'bob-password'}")
                .is(201)
                .json()
                .get("token");
        Caller page = served.stranger().with("Authorization", "Bearer " + token);
        admin.send(queue, "tea");
        page.lease(queue);
        CompletableFuture<Caller.Answer> poll =
                old.start("POST", path(queue) + "/receive?waitMillis=60000&selector=x=1", "");
        await().until(() -> served.status(queue).consumers() == 1);

        page.call("PUT", "/api/users/bob/password", "{'password':'a new password'}")
                .is(204);

        poll.join().refused(401, LOGIN_REFUSED);
        assertThat(admin.receive(queue, "")).hasSize(1);
        page.get("/api/session").refused(401, LOGIN_REFUSED);
        old.get("/api/session").refused(401, LOGIN_REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cy-password", "another password"})
    void leaseCannotBeExtendedOrConfirmedOnceAPasswordIsSet(String password) {
        String user = "cy" + password.length();
        served.owner.security().addUser(user, PasswordHash.of("cy-password", 1), false);
        served.grant(user, queue, Right.RECEIVE);
        admin.send(queue, "tea");
        String lease = "/api/leases/"
                + served.stranger()
                        .with("Authorization", basic(user, "cy-password"))
                        .lease(queue);

        served.owner.security().setPassword(user, PasswordHash.of(password, 1));

        Caller worker = served.stranger().with("Authorization", basic(user, password));
        assertThat(admin.receive(queue, "waitMillis=30000")).hasSize(1);
        await().untilAsserted(() -> worker.post(lease + "/extend").is(410));
        worker.post(lease + "/confirm").is(410);
    }

    @Test
    void removedUsersSessionIsNotThatOfANewUserWithTheSameLogin() {
        served.addUser("dee");
        Object token = served.stranger()
                .post("/api/session", "{'user':'dee','password':'dee-password'}")
                .json()
                .get("token");

        served.owner.security().removeUser("dee");
        Caller successor = served.addUser("dee");

        Caller page = served.stranger().with("Authorization", "Bearer " + token);
        await().untilAsserted(() -> page.get("/api/session").refused(401, LOGIN_REFUSED));
        successor.get("/api/session").ok();
    }

    @Test
    void leasesOfOneUserInTwoSpellingsAreConfirmedTogether() {
        admin.send(queue, "a", "b");
        Caller capitals = served.stranger().with("Authorization", basic("ANN", "ann-password"));

        admin.post("/api/commit", "{'confirm':['%s','%s']}".formatted(admin.lease(queue), capitals.lease(queue)))
                .ok();

        assertThat(served.status(queue).messages()).isZero();
    }

    @Test
    void sessionEndsAtLogout() {
        Object token = served.stranger()
                .post("/api/session", "{'user':'ANN','password':'ann-password'}")
                .json()
                .get("token");
        Caller page = served.stranger().with("Authorization", "Bearer " + token);
        assertThat(page.get("/api/session").json()).containsEntry("user", "ann").containsEntry("administrator", true);

        page.delete("/api/session").is(204);

        page.get("/api/session").refused(401, LOGIN_REFUSED);
    }

    @Test
    void usersAndGroupsAreManaged() {
        served.owner.security().addUser("zoe", PasswordHash.of("thé:à deux", 1), false);
        Caller zoe = served.stranger().with("Authorization", basic("zoe", "thé:à deux"));
        admin.post("/api/groups", "{'name':'tills'}").is(201);
        admin.call("PUT", "/api/groups/tills/members/zoe", "").is(204);
        admin.call("PUT", path(queue) + "/owner", "{'owner':'zoe'}").is(204);

        assertThat(admin.get("/api/groups?filter=tills").each("groups", "members"))
                .containsExactly(List.of("zoe"));
        assertThat(zoe.get(path(queue)).json()).containsEntry("owner", "zoe");
        admin.delete("/api/groups/tills/members/zoe").is(204);
        assertThat(admin.get("/api/users?filter=zoe").each("users", "groups")).containsExactly(List.of());
        admin.delete("/api/groups/tills").is(204);
        admin.delete("/api/users/zoe").is(204);
        admin.delete("/api/users/zoe").refused(404, ACCOUNT_NOT_FOUND);
    }

    @Test
    void scrapeTokenReadsTheMetricsAndNothingElse() throws IOException {
        Caller scraper = served.stranger()
                .with(
                        "Authorization",
                        "Bearer "
                                + Files.readString(folder.resolve("metrics.token"))
                                        .strip());

        assertThat(scraper.get("/metrics").ok().text()).contains("lanner_");
        admin.get("/metrics").ok();
        scraper.get("/api/queues").refused(401, LOGIN_REFUSED);
    }

    @Test
    void onlyAScriptIsChallengedForAPassword() {
        assertThat(served.stranger().get("/api/queues").is(401).header("WWW-Authenticate"))
                .startsWith("Basic");
        assertThat(served.stranger()
                        .with("Sec-Fetch-Mode", "cors")
                        .get("/api/queues")
                        .is(401)
                        .header("WWW-Authenticate"))
                .isEqualTo("Bearer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://other.example", "http://localhost:1", "null"})
    void anotherSitesPageIsRefusedEvenWithALogin(String origin) {
        admin.send(queue, "kept");

        admin.with("Origin", origin).post(path(queue) + "/purge").refused(403, ACCESS_DENIED);
        admin.with("Sec-Fetch-Site", "same-site").get(path(queue)).refused(403, ACCESS_DENIED);

        assertThat(admin.with("Origin", served.server.url()).bodies(queue)).containsExactly("kept");
    }

    @Test
    void hostMustBeAnAddressOrAKnownName() {
        String request = "GET %s HTTP/1.1\nHost: %s\nAuthorization: " + basic("ann", "ann-password");

        for (String host : List.of("localhost:1", "127.0.0.1", "[::1]:80", "queues.example.:443")) {
            assertThat(served.exchange(request.formatted("/api/machine", host))).startsWith("HTTP/1.1 200");
        }
        for (String host : List.of("other.example", "localhost.other.example", "127.0.0.1.other.example")) {
            assertThat(served.exchange(request.formatted("/api/machine", host))).startsWith("HTTP/1.1 403");
            assertThat(served.exchange(request.formatted("/", host))).startsWith("HTTP/1.1 403");
        }
    }
}
