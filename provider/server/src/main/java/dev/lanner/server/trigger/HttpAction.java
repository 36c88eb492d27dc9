package dev.lanner.server.trigger;

import dev.lanner.core.name.Quoted;
import dev.lanner.operations.Section;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Calls the one address in the file. It has succeeded if the status is 2xx. */
final class HttpAction implements Action {
    static final List<String> KEYS = List.of("url", "method", "headers", "input");

    private final URI url;
    private final Method method;
    private final RequestHeaders headers;
    private final Input input;
    private final Duration timeout;

    private enum Method {
        POST,
        PUT,
        PATCH
    }

    /** Made on first use, since it starts a thread. */
    private static final class Shared {
        static final HttpClient CLIENT = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
    }

    HttpAction(Section rule, Duration timeout) {
        this.timeout = timeout;
        url = readUrl(rule);
        method = Objects.requireNonNullElse(rule.choice("method", Method.values()), Method.POST);
        headers = new RequestHeaders(rule);
        input = Input.read(rule);
    }

    @Override
    public void run(Firing firing) throws ActionFailure, InterruptedException {
        Input.Content content = input.of(firing.message());
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(timeout.plusSeconds(1)) // Unlike a cancel, this also ends an attempt to connect.
                .method(method.name(), HttpRequest.BodyPublishers.ofByteArray(content.bytes()))
                .header("Content-Type", content.mediaType());
        headers.addTo(request, firing);
        var output = new Output();
        Future<HttpResponse<Void>> call = Shared.CLIENT.sendAsync(
                request.build(), HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(output::add)));
        try {
            int status = call.get(timeout.toNanos(), TimeUnit.NANOSECONDS).statusCode();
            if (status / 100 != 2) {
                String redirect = status / 100 == 3 ? ", and redirects are not followed" : "";
                throw new ActionFailure("The status was %d%s.%s".formatted(status, redirect, output.sentence()));
            }
        } catch (TimeoutException late) {
            throw ActionFailure.timeout(timeout, "so the call was dropped. It may still have taken effect.");
        } catch (ExecutionException failure) {
            throw new ActionFailure(
                    "There was no answer: %s.".formatted(Quoted.of(String.valueOf(failure.getCause()))));
        } finally {
            call.cancel(true);
        }
    }

    /** Without the path and the query, which are the secret of many a web hook. */
    @Override
    public String phrase() {
        return "%s to %s://%s".formatted(method, url.getScheme(), url.getRawAuthority());
    }

    private static URI readUrl(Section rule) {
        String text = rule.requiredText("url");
        if (text.contains("{")) {
            throw rule.error("url", "An address is never built from a message. Put its values in 'headers'.");
        }
        try {
            var url = new URI(text);
            if (url.getHost() == null || url.getPort() > 0xFFFF || !text.matches("(?i)https?://.*")) {
                throw rule.error("url", "It must be like http://host:8080/path or https://host/path.");
            } else if (url.getRawUserInfo() != null) {
                throw rule.error("url", "A login in the address would not be sent. Put Authorization in 'headers'.");
            }
            return url;
        } catch (URISyntaxException bad) {
            throw rule.error("url", "%s, at character %d.".formatted(bad.getReason(), bad.getIndex() + 1));
        }
    }
}
