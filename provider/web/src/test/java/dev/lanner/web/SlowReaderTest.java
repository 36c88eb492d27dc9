package dev.lanner.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class SlowReaderTest {
    /** Their series are more than the buffers of a socket take. */
    private static final List<Map<String, Object>> TRIGGERS = IntStream.range(0, 20)
            .mapToObj(number -> Map.<String, Object>of("name", number + "x".repeat(200_000)))
            .toList();

    @Test
    void scraperThatStopsReadingHoldsUpNoOther() throws Exception {
        try (Served served = Served.inMemory(options -> options.withTriggers(() -> TRIGGERS));
                Socket stalled = startScrape(served)) {
            assertThat(stalled.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");

            Caller.Answer other = served.withToken()
                    .with("Accept-Encoding", "br, gzip;q=0.5")
                    .start("GET", "/metrics", "")
                    .get(1, TimeUnit.MINUTES);

            assertThat(other.ok().header("Content-Encoding")).isEqualTo("gzip");
            byte[] text = new GZIPInputStream(
                            new ByteArrayInputStream(other.response().body()))
                    .readAllBytes();
            assertThat(text.length).isGreaterThan(8_000_000);
            // Had the other waited for it, this one would have been cut off for its silence by now.
            assertThat(stalled.getInputStream().readAllBytes().length).isGreaterThan(8_000_000);
        }
    }

    private static Socket startScrape(Served served) throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(64 * 1024);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), served.port()));
        String request = "GET /metrics HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer ";
        socket.getOutputStream().write((request + served.token() + "\r\n\r\n").getBytes(UTF_8));
        return socket;
    }
}
