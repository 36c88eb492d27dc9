package dev.lanner.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.operations.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A script that calls the API. In JSON that it is given, {@code '} stands for {@code "}. */
record Caller(HttpClient http, String url, Map<String, String> headers) {
    private static final HttpClient PLAIN =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(HttpResponse<byte[]> response) {
        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        String text() {
            return new String(response.body(), UTF_8);
        }

        Answer is(int status) {
            assertThat(status()).as(this::text).isEqualTo(status);
            return this;
        }

        Answer ok() {
            assertThat(status()).as(this::text).isBetween(200, 204);
            return this;
        }

        Map<String, Object> json() {
            return Json.readObject(ok().response.body());
        }

        @SuppressWarnings("unchecked")
        List<Map<String, Object>> list(String name) {
            return (List<Map<String, Object>>) json().get(name);
        }

        List<Object> each(String list, String field) {
            return list(list).stream().map(item -> item.get(field)).toList();
        }

        /** Gives the error's message. */
        String refused(int status, ErrorCode code) {
            Map<String, Object> error = Json.readObject(is(status).response.body());
            assertThat(error).containsEntry("code", code.name());
            assertThat(header("Content-Type")).isEqualTo("application/json");
            return (String) error.get("message");
        }
    }

    Caller(String url) {
        this(PLAIN, url, Map.of());
    }

    Caller with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Caller(http, url, more);
    }

    Answer get(String path) {
        return call("GET", path, "");
    }

    Answer post(String path) {
        return post(path, "");
    }

    Answer post(String path, String json) {
        return call("POST", path, json);
    }

    Answer post(String path, byte[] body) {
        return start("POST", path, BodyPublishers.ofByteArray(body)).join();
    }

    Answer delete(String path) {
        return call("DELETE", path, "");
    }

    Answer call(String method, String path, String json) {
        return start(method, path, json).join();
    }

    CompletableFuture<Answer> start(String method, String path, String json) {
        return start(method, path, BodyPublishers.ofString(json.replace('\'', '"')));
    }

    CompletableFuture<Answer> start(String method, String path, BodyPublisher body) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + path)).method(method, body);
        headers.forEach(request::header);
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .thenApply(Answer::new);
    }

    void send(String queue, String... texts) {
        for (String text : texts) {
            post(Served.path(queue) + "/messages", "{'body':'" + text + "'}").is(201);
        }
    }

    List<Map<String, Object>> peek(String queue) {
        return get(Served.path(queue) + "/messages").list("messages");
    }

    List<Object> bodies(String queue) {
        return get(Served.path(queue) + "/messages").each("messages", "body");
    }

    List<Map<String, Object>> receive(String queue, String query) {
        return post(Served.path(queue) + "/receive?" + query).list("messages");
    }

    /** The next message's lease. */
    String lease(String queue) {
        return (String) receive(queue, "waitMillis=30000").get(0).get("lease");
    }
}
