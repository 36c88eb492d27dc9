package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.operations.Section;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The headers of an HTTP call: the message's id and trace context, and those in the file. */
final class RequestHeaders {
    private static final int CHARACTERS_MAX = 8000;
    private static final Pattern PLAIN = Pattern.compile("[\\t -~]{0," + CHARACTERS_MAX + "}");
    private static final Pattern TRACE_PARENT =
            Pattern.compile("[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}(-[!-~]{0,200})?");

    private final Map<String, Argument> given = new LinkedHashMap<>();

    RequestHeaders(Section rule) {
        Section table = rule.section("headers");
        if (table == null) {
            return;
        }
        for (String name : table.keys()) {
            Argument value = Argument.read(table, name, table.requiredText(name));
            if (!value.isFromMessage() && !PLAIN.matcher(value.text()).matches()) {
                throw table.error(name, "A header has up to %d printable ASCII characters.".formatted(CHARACTERS_MAX));
            }
            try {
                HttpRequest.newBuilder().header(name, "");
            } catch (IllegalArgumentException refused) {
                throw table.error(name, "This is not a header that a rule can set.");
            }
            given.put(name, value);
        }
    }

    void addTo(HttpRequest.Builder request, Firing firing) throws ActionFailure {
        request.setHeader("Lanner-Message-Id", firing.view().id().toString());
        // W3C asks that a malformed context is dropped.
        if (firing.view().property("traceparent".getBytes(UTF_8)) instanceof String parent
                && TRACE_PARENT.matcher(parent).matches()) {
            request.setHeader("traceparent", parent);
            if (firing.view().property("tracestate".getBytes(UTF_8)) instanceof String state
                    && PLAIN.matcher(state).matches()) {
                request.setHeader("tracestate", state);
            }
        }
        for (Map.Entry<String, Argument> header : given.entrySet()) {
            String value = header.getValue().valueFor(firing);
            request.setHeader(
                    header.getKey(), header.getValue().isFromMessage() ? encoded(header.getKey(), value) : value);
        }
    }

    /** Percent-encodes whatever a header cannot carry unchanged. */
    private static String encoded(String name, String value) throws ActionFailure {
        byte[] bytes = value.getBytes(UTF_8);
        var text = new StringBuilder();
        for (int at = 0; at < bytes.length; at++) {
            int unit = bytes[at] & 0xFF;
            boolean plain = unit == ' ' ? at > 0 && at < bytes.length - 1 : unit > ' ' && unit <= '~' && unit != '%';
            text.append(plain ? Character.toString(unit) : "%%%02X".formatted(unit));
            if (text.length() > CHARACTERS_MAX) {
                throw new ActionFailure("No call was made, because the header %s would have over %d characters."
                        .formatted(name, CHARACTERS_MAX));
            }
        }
        return text.toString();
    }
}
