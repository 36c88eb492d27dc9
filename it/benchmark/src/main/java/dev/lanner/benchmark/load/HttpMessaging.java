package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.BODY;
import static dev.lanner.benchmark.row.Setting.EXPRESS;
import static dev.lanner.benchmark.row.Setting.QUEUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.benchmark.row.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The same traffic through Lanner's HTTP API, on connections that are kept alive. A send is one request. A receive is
 * one, and its confirmation another; if the row is transacted, those two cover a batch.
 */
public record HttpMessaging(String url, String token) implements Messaging {
    private static final Pattern BODY_BASE64 = Pattern.compile("\"bodyBase64\":\"([^\"]*)\"");
    private static final Pattern LEASE = Pattern.compile("\"lease\":(\"[^\"]*\")");

    public HttpMessaging withQueue(String name) throws IOException {
        post("queues", "{\"name\":\"%s\"}".formatted(name).getBytes(UTF_8));
        return this;
    }

    @Override
    public Sender sender(Row row) {
        return new End(row);
    }

    @Override
    public Receiver receiver(Row row) {
        return new End(row);
    }

    private String post(String path, byte[] body) throws IOException {
        var request =
                (HttpURLConnection) URI.create(url + "/api/" + path).toURL().openConnection();
        request.setRequestProperty("Authorization", "Bearer " + token);
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(body);
        }
        try (InputStream in = request.getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private final class End implements Sender, Receiver {
        private final String path;
        private final Row row;
        private final Body body;
        private final Deque<Integer> confirmed = new ArrayDeque<>();

        End(Row row) {
            this.row = row;
            path = "queues/" + row.text(QUEUE);
            body = new Body(row.number(BODY));
        }

        @Override
        public void send(int number) throws IOException {
            post(path + "/messages/raw?persistent=" + !row.is(EXPRESS), body.numbered(number));
        }

        @Override
        public int receive() throws IOException {
            while (confirmed.isEmpty()) {
                int count = Math.max(1, row.number(BATCH));
                String answer = post(path + "/receive?count=" + count, new byte[0]);
                List<String> leases = LEASE.matcher(answer)
                        .results()
                        .map(lease -> lease.group(1))
                        .toList();
                post("commit", ("{\"confirm\":" + leases + "}").getBytes(UTF_8));
                BODY_BASE64.matcher(answer).results().forEach(found -> confirmed.add(numberOf(found.group(1))));
            }
            return confirmed.remove();
        }

        @Override
        public void close() {}

        private int numberOf(String base64) {
            byte[] bytes = Base64.getDecoder().decode(base64);
            if (bytes.length != row.number(BODY)) {
                throw new IllegalStateException(
                        "Expected a body of " + row.number(BODY) + " bytes, but got " + bytes.length);
            }
            return ByteBuffer.wrap(bytes).getInt();
        }
    }
}
