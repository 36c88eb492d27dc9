package dev.lanner.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.wire.Gateway;
import dev.lanner.operations.Json;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Refusal;
import io.javalin.config.JettyConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/** Sets Jetty up on a gateway's port. It speaks only HTTP/1.1, so a thread for each connection means that no call waits for one. */
final class Jetty {
    private static final int CONNECTIONS_MAX = 2000;
    private static final int OWN_THREADS = 16;
    private static final int IDLE_THREADS = 4;
    private static final int HEADER_BYTES_MAX = 32 * 1024;
    private static final Duration SILENCE_MAX = Duration.ofSeconds(30);
    private static final Duration SILENCE_WHEN_FULL_MAX = Duration.ofSeconds(2);
    private static final Duration STOP_MAX = Duration.ofSeconds(3);

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; font-src 'self';"
                    + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "X-Frame-Options",
            "DENY",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private static final List<HttpField> FIELDS = HEADERS.entrySet().stream()
            .<HttpField>map(header -> new PreEncodedHttpField(header.getKey(), header.getValue()))
            .toList();

    /** A queue's name may hold any of these. No path is ever taken for a file's without a check of its own. */
    private static final UriCompliance NAMES_IN_PATHS = UriCompliance.RFC3986.with(
            "NAMES",
            UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
            UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
            UriCompliance.Violation.AMBIGUOUS_PATH_SEGMENT,
            UriCompliance.Violation.AMBIGUOUS_PATH_PARAMETER,
            UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS,
            UriCompliance.Violation.ILLEGAL_PATH_CHARACTERS);

    private Jetty() {}

    static void configure(JettyConfig jetty, Gateway gateway) {
        var threads = new QueuedThreadPool(CONNECTIONS_MAX + OWN_THREADS, IDLE_THREADS);
        threads.setName("lanner-http");
        threads.setDaemon(true);
        jetty.threadPool = threads;
        jetty.modifyServer(server -> {
            server.setErrorHandler(Jetty::refuse);
            server.setStopTimeout(STOP_MAX.toMillis());
            server.insertHandler(new GracefulHandler());
        });
        jetty.modifyServletContextHandler(context -> {
            context.getServletHandler().setDecodeAmbiguousURIs(true);
            context.setErrorHandler(Jetty::refuse);
        });
        jetty.addConnector((server, http) -> connector(server, http, gateway));
    }

    private static ServerConnector connector(Server server, HttpConfiguration http, Gateway gateway) {
        http.setUriCompliance(NAMES_IN_PATHS);
        http.setRequestHeaderSize(HEADER_BYTES_MAX);
        http.setMaxResponseHeaderSize(HEADER_BYTES_MAX);
        http.setHeaderCacheCaseSensitive(true); // Or a header could be taken for an earlier one in another letter case.
        http.addCustomizer((request, response) -> {
            FIELDS.forEach(response::add);
            return request;
        });
        var plain = new HttpConnectionFactory(http);
        var connector = new ServerConnector(
                server,
                null,
                new ScheduledExecutorScheduler("lanner-http-timer", true),
                null,
                1,
                1,
                gateway.isEncrypted()
                        ? new ConnectionFactory[] {tls(gateway), plain}
                        : new ConnectionFactory[] {plain});
        connector.setIdleTimeout(SILENCE_MAX.toMillis());
        connector.setShutdownIdleTimeout(50);
        var limit = new NetworkConnectionLimit(CONNECTIONS_MAX, connector);
        limit.setEndPointIdleTimeout(SILENCE_WHEN_FULL_MAX.toMillis());
        server.addBean(limit);
        try {
            connector.open(gateway.channel());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    private static SslConnectionFactory tls(Gateway gateway) {
        var engines = new SslContextFactory.Server() {
            @Override
            public SSLEngine newSSLEngine() {
                return gateway.newEngine();
            }

            @Override
            public SSLEngine newSSLEngine(String host, int port) {
                return gateway.newEngine();
            }
        };
        var factory = new SslConnectionFactory(engines, HttpVersion.HTTP_1_1.asString());
        factory.setEnsureSecureRequestCustomizer(false); // It would refuse a certificate that names no host.
        return factory;
    }

    /** For a request that never reached a route. */
    private static boolean refuse(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        Object cause = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
        Map<String, Object> json = HttpStatus.isClientError(status)
                ? Refusal.json(
                        ErrorCode.MALFORMED, "The request is not sound HTTP, so nothing was done: " + cause + ".")
                : Refusal.json(
                        ErrorCode.UNAVAILABLE, "The server cannot answer: " + HttpStatus.getMessage(status) + ".");
        HttpFields.Mutable headers = response.getHeaders();
        FIELDS.forEach(headers::put);
        headers.put(HttpHeader.CONTENT_TYPE, Call.JSON);
        response.write(true, ByteBuffer.wrap(Json.write(json).getBytes(UTF_8)), callback);
        return true;
    }
}
