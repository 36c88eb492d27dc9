package dev.lanner.web.call;

import dev.lanner.operations.Json;
import dev.lanner.operations.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A list that is answered a page at a time.
 *
 * @param name its field in the answer
 * @param words the text in which {@code filter} looks
 */
public record Listing<T>(
        String name, Function<T, String> words, Function<T, Map<String, ? extends @Nullable Object>> json) {
    /** About what the statuses of 10,000 queues take. */
    private static final int WORKING_BYTES = 6 * 1024 * 1024;

    /** Each item becomes JSON only as it is written. */
    public void answer(Call call, Supplier<List<T>> source) {
        Query query = call.query();
        String filter = query.text("filter");
        String fields = query.text("fields");
        int offset = query.number("offset");
        int limit = query.number("limit");
        call.reserve(WORKING_BYTES);
        List<T> matches = source.get().stream()
                .filter(item -> filter == null || fold(words.apply(item)).contains(fold(filter)))
                .toList();
        List<String> wanted = fields == null ? null : List.of(fields.split(",", -1));
        List<T> page = matches.stream().skip(offset).limit(limit).toList();
        if (wanted != null && !page.isEmpty()) {
            Section.of(wanted.stream().distinct().collect(Collectors.toMap(field -> field, field -> true)))
                    .only(json.apply(page.get(0)).keySet());
        }
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put(name, (Iterable<Object>)
                () -> page.stream().<Object>map(item -> pick(item, wanted)).iterator());
        answer.put("total", matches.size());
        call.answerCompressed(Call.JSON, out -> Json.write(answer, out));
    }

    private Map<String, ? extends @Nullable Object> pick(T item, @Nullable List<String> wanted) {
        Map<String, ? extends @Nullable Object> fields = json.apply(item);
        if (wanted != null) {
            fields.keySet().retainAll(wanted);
        }
        return fields;
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
