package dev.lanner.web.api;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.web.call.Call;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries W3C's trace headers in message properties of the same names. */
final class TraceHeaders {
    private static final String PARENT = "traceparent";
    private static final String STATE = "tracestate";
    private static final List<String> NAMES = List.of(PARENT, STATE, "baggage");

    /** Any sender can set a property, so only what is harmless in a header goes into one. */
    private static final Pattern FIT = Pattern.compile("[ -~]{1,8192}");

    private TraceHeaders() {}

    /** A message's own values stay, and another trace's state is not added to its own parent. */
    static void addTo(Map<String, @Nullable Object> draft, Call call) {
        Object given = draft.get("properties");
        if (given != null && !(given instanceof Map)) {
            return; // The draft will be refused.
        }
        Map<Object, @Nullable Object> properties = new LinkedHashMap<>(given == null ? Map.of() : (Map<?, ?>) given);
        boolean hasOwnParent = properties.containsKey(PARENT);
        for (String name : NAMES) {
            String value = call.header(name);
            if (value != null && !(hasOwnParent && name.equals(STATE))) {
                properties.putIfAbsent(name, value);
            }
        }
        draft.put("properties", properties);
    }

    static void answerWith(QueuedMessage message, Call call) {
        Map<String, @Nullable Object> properties =
                MessageView.of(message.head()).properties();
        for (String name : NAMES) {
            if (properties.get(name) instanceof String value
                    && FIT.matcher(value).matches()) {
                call.setHeader(name, value);
            }
        }
    }
}
