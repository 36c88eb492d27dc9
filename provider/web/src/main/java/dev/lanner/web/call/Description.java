package dev.lanner.web.call;

import static java.util.Objects.requireNonNull;

import dev.lanner.operations.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The OpenAPI file. Calls take their parameters, defaults, bounds and statuses from it, so the two cannot disagree. */
public final class Description {
    private final byte[] bytes;
    private final Map<String, @Nullable Object> root;
    private final Map<String, Operation> operations = new HashMap<>();

    /**
     * @param path as in {@code /api/queues/{queue}}
     * @param segments the path, split at its slashes
     * @param query the schema of each query parameter
     * @param takesAnyQuery whether it checks other query parameters itself
     * @param open whether it needs no login
     */
    record Operation(
            String method,
            String path,
            List<String> segments,
            int status,
            Map<String, Map<?, ?>> query,
            boolean takesAnyQuery,
            boolean takesKey,
            boolean takesBody,
            boolean open) {}

    public Description() {
        try (InputStream in = Description.class.getResourceAsStream("/dev/lanner/web/openapi.json")) {
            bytes = requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        root = Json.readObject(bytes);
        object(root, "paths")
                .forEach((path, methods) -> ((Map<?, ?>) methods).forEach((method, operation) -> {
                    Operation read =
                            read(method.toString().toUpperCase(Locale.ROOT), path.toString(), (Map<?, ?>) operation);
                    operations.put(read.method() + " " + path, read);
                }));
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Each as in {@code GET /api/queues}. */
    Set<String> routes() {
        return new TreeSet<>(operations.keySet());
    }

    Operation operation(String route) {
        return requireNonNull(operations.get(route), () -> route + " is not in openapi.json");
    }

    private Operation read(String method, String path, Map<?, ?> operation) {
        Map<String, Map<?, ?>> query = new LinkedHashMap<>();
        boolean takesAnyQuery = false;
        boolean takesKey = false;
        for (Object each : operation.get("parameters") instanceof List<?> list ? list : List.of()) {
            Map<?, ?> parameter = resolve((Map<?, ?>) each);
            takesKey |= Call.IDEMPOTENCY_KEY.equals(parameter.get("name"));
            if (parameter.containsKey("explode")) {
                takesAnyQuery = true;
            } else if ("query".equals(parameter.get("in"))) {
                query.put(String.valueOf(parameter.get("name")), object(parameter, "schema"));
            }
        }
        String status =
                object(operation, "responses").keySet().iterator().next().toString();
        return new Operation(
                method,
                path,
                List.of(path.split("/", -1)),
                Integer.parseInt(status),
                query,
                takesAnyQuery,
                takesKey,
                operation.containsKey("requestBody"),
                operation.containsKey("security"));
    }

    private Map<?, ?> resolve(Map<?, ?> parameter) {
        return parameter.get("$ref") instanceof String reference
                ? object(
                        object(object(root, "components"), "parameters"),
                        reference.substring(reference.lastIndexOf('/') + 1))
                : parameter;
    }

    private static Map<?, ?> object(Map<?, ?> parent, String name) {
        return (Map<?, ?>) requireNonNull(parent.get(name), name);
    }
}
