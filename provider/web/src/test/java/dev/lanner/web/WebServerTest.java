package dev.lanner.web;

import static dev.lanner.core.error.ErrorCode.LOGIN_REFUSED;
import static dev.lanner.core.error.ErrorCode.PORT_IN_USE;
import static dev.lanner.web.Served.path;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.Certificates;
import dev.lanner.core.tls.Identity;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Endpoint;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.management.ObjectName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WebServerTest {
    @TempDir
    Path folder;

    @Test
    void portIsTakenAndJmxIsThereBeforeJettyStarts() throws Exception {
        var beans = new ObjectName("dev.lanner:*");
        try (var served = Served.inMemory()) {
            long jettyThreads = jettyThreads();

            assertThatThrownBy(() -> WebServer.start(served.connector, WebOptions.on(Endpoint.loopback(served.port()))))
                    .isInstanceOfSatisfying(
                            LannerException.class, e -> assertThat(e.code()).isEqualTo(PORT_IN_USE));
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> !ManagementFactory.getPlatformMBeanServer()
                            .queryNames(beans, null)
                            .isEmpty());
            assertThat(jettyThreads()).isLessThanOrEqualTo(jettyThreads);

            for (String path : new String[] {"/health", "/health/live", "/health/ready"}) {
                assertThat(served.stranger().get(path).json()).isEqualTo(Map.of("status", "up"));
                served.stranger().call("HEAD", path, "").is(200);
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void withoutUsersOnlyTheTokenGetsInAndTheFirstUserVoidsIt() throws IOException {
        try (var served = Served.in(folder)) {
            Caller token = served.withToken();
            assertThat(folder.resolve("http.token")).hasContent(served.token());
            for (String file : new String[] {"http.token", "metrics.token"}) {
                assertThat(Files.getPosixFilePermissions(folder.resolve(file)))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            }
            served.as("anyone").get("/api/queues").refused(401, LOGIN_REFUSED);
            served.stranger()
                    .post("/api/session", "{'user':'anyone','password':'anything'}")
                    .is(401);
            served.stranger()
                    .with("Authorization", "Bearer " + "0".repeat(32))
                    .get("/api/queues")
                    .is(401);

            token.post("/api/users", "{'name':'ann','password':'a long password'}")
                    .is(201);

            assertThat(token.get("/api/queues").is(401).text()).contains("\"login\":\"password\"");
            assertThat(served.server.link()).doesNotContain("token");
        }
    }

    @Test
    void stopAnswersWaitingPollsAndFreesThePort() {
        try (var served = Served.inMemory()) {
            String queue = served.newQueue();
            CompletableFuture<Caller.Answer> poll =
                    served.withToken().start("POST", path(queue) + "/receive?waitMillis=60000", "");
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> served.status(queue).consumers() == 1);

            served.server.close();

            assertThat(poll.join().list("messages")).isEmpty();
            WebServer.start(served.connector, WebOptions.on(Endpoint.loopback(served.port())))
                    .close();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void pagesAreServedUnderThePolicyAndNothingBesideThem() throws IOException {
        Path pages = Files.createDirectory(folder.resolve("pages"));
        Files.writeString(pages.resolve("index.html"), "mine");
        Files.writeString(pages.resolve(".hidden.txt"), "secret");
        Files.createSymbolicLink(pages.resolve("link.txt"), Files.writeString(folder.resolve("beside.txt"), "secret"));
        try (var served = Served.inMemory(options -> options.withPages(pages))) {
            Caller.Answer page = served.stranger().get("/pages/").ok();

            assertThat(page.text()).isEqualTo("mine");
            assertThat(page.header("Content-Type")).startsWith("text/html");
            assertThat(page.header("Content-Security-Policy"))
                    .contains("default-src 'none'", "script-src 'self'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
            assertThat(served.stranger()
                            .get("/webjars/uplot/dist/uPlot.esm.js")
                            .ok()
                            .header("Content-Type"))
                    .startsWith("text/javascript");
            for (String path : new String[] {
                "/pages/.hidden.txt",
                "/pages/link.txt",
                "/pages/../beside.txt",
                "/pages/..%2Fbeside.txt",
                "/pages/..%5Cbeside.txt",
                "/x/../../WebServer.class"
            }) {
                assertThat(served.exchange("GET " + path + " HTTP/1.1\nHost: localhost"))
                        .as(path)
                        .matches("(?s)HTTP/1.1 40[04].*nosniff.*");
            }
        }
    }

    @Test
    void tlsStampsMessagesLogsInByCertificateAndTakesUpARenewal() throws Exception {
        Path first = newCertificate("first");
        Path second = newCertificate("second");
        Path client = newCertificate("client");
        Path inUse = Files.copy(first, folder.resolve("server.pem"));
        Endpoint endpoint =
                Served.LOOPBACK.withCertificate(new KeyFiles(inUse, null, null)).withClientAuthority(client);
        try (var served = new Served("lanner:memory:tls", options -> options, endpoint)) {
            String machine = "GET /api/machine HTTP/1.1";
            assertThat(served.server.url()).startsWith("https://");
            assertThat(overTls(served, first, client, machine)).startsWith("HTTP/1.1 401");
            served.addUser("lanner");
            served.create("orders");

            assertThat(overTls(served, first, client, "POST /api/queues/orders/messages/raw HTTP/1.1"))
                    .startsWith("HTTP/1.1 201");

            assertThat(overTls(served, first, client, "GET /api/queues/orders/messages HTTP/1.1"))
                    .contains("\"sender\":\"lanner\",\"encrypted\":true");
            assertThat(overTls(served, first, second, machine))
                    .startsWith("HTTP/1.1 403")
                    .contains("TLS_FAILED");
            Files.copy(second, inUse, StandardCopyOption.REPLACE_EXISTING);
            await().ignoreExceptionsInstanceOf(SSLException.class)
                    .until(() -> overTls(served, second, client, machine).startsWith("HTTP/1.1 200"));
        }
    }

    /** A queue manager's own, with its key. It is self-signed, and its common name is Lanner. */
    private Path newCertificate(String name) {
        try (var connector = new Connector(LannerUrl.parse("lanner:embedded:" + folder.resolve(name)))) {
            connector.openGateway(Served.LOOPBACK.withTls()).close();
        }
        return folder.resolve(name).resolve("tls.pem");
    }

    private static String overTls(Served served, Path trusted, Path own, String line)
            throws GeneralSecurityException, IOException {
        SSLContext tls = SSLContext.getInstance(Certificates.PROTOCOL);
        tls.init(
                Identity.read(new KeyFiles(own, null, null)).keyManagers(),
                new TrustManager[] {Certificates.trusting(trusted, null)},
                null);
        try (var socket = tls.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), served.port())) {
            socket.getOutputStream().write((line + "\r\nHost: localhost\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static long jettyThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("lanner-http-\\d.*"))
                .count();
    }
}
