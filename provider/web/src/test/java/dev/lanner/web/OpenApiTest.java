package dev.lanner.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The server does not start with a route that the file lacks, so these check the other direction. */
class OpenApiTest {
    private static final Served SERVED = Served.inMemory();

    private static final SwaggerParseResult PARSED = new OpenAPIV3Parser()
            .readContents(SERVED.withToken().get("/api/openapi.json").ok().text());

    private final OpenAPI description = PARSED.getOpenAPI();
    private final Caller api = SERVED.withToken();

    @AfterAll
    static void stop() {
        SERVED.close();
    }

    @Test
    void fileIsValidOpenApi() {
        assertThat(PARSED.getMessages()).isEmpty();
        assertThat(description.getPaths().values().stream().flatMap(path -> path.readOperations().stream()))
                .extracting(operation -> operation.getOperationId())
                .doesNotContainNull()
                .doesNotHaveDuplicates();
    }

    @Test
    void everyOperationIsServedAndOnlyHealthAndTheLoginAreOpen() {
        List<String> open = new ArrayList<>();

        description
                .getPaths()
                .forEach((template, path) -> path.readOperationsMap().keySet().forEach(method -> {
                    int status = SERVED.stranger()
                            .call(method.name(), template.replaceAll("\\{\\w+}", "1"), "")
                            .status();
                    assertThat(status).as(method + " " + template).isNotIn(404, 405);
                    if (status != 401) {
                        open.add(method + " " + template);
                    }
                }));

        assertThat(open).containsExactly("POST /api/session", "GET /health", "GET /health/live", "GET /health/ready");
    }

    @Test
    void answersHaveTheFieldsThatTheFileGives() {
        api.post("/api/queues", "{'name':'orders'}").ok();
        api.call("PUT", "/api/peers/hq", "{}").ok();
        api.send("orders@hq", "tea");
        api.send("orders", "tea");

        assertThat(fieldsOf("Leased"))
                .containsAll(api.receive("orders", "maxBodyBytes=0").get(0).keySet());
        assertThat(fieldsOf("Job"))
                .containsAll(api.post("/api/jobs?waitMillis=9000", "{'action':'delete','queue':'orders','all':true}")
                        .json()
                        .keySet());
        Map.of(
                        "Queue", api.get("/api/queues/orders").json(),
                        "Topic", api.post("/api/topics", "{'name':'prices'}").json(),
                        "Machine", api.get("/api/machine").json(),
                        "Consumer",
                                api.get("/api/queues/orders/consumers")
                                        .list("consumers")
                                        .get(0),
                        "Peer", api.get("/api/peers").list("peers").get(0),
                        "Outgoing", api.get("/api/outgoing").list("outgoing").get(0))
                .forEach((schema, answer) ->
                        assertThat(fieldsOf(schema)).as(schema).containsAll(answer.keySet()));
        assertThat(api.get("/api/queues/orders").json().keySet()).containsAll(fieldsOf("Queue"));
    }

    private Set<String> fieldsOf(String name) {
        return fieldsOf(description.getComponents().getSchemas().get(name));
    }

    private Set<String> fieldsOf(Schema<?> schema) {
        if (schema.get$ref() != null) {
            return fieldsOf(schema.get$ref().replaceFirst(".*/", ""));
        }
        Set<String> fields = new HashSet<>(
                schema.getProperties() == null
                        ? Set.of()
                        : schema.getProperties().keySet());
        if (schema.getAllOf() != null) {
            schema.getAllOf().forEach(part -> fields.addAll(fieldsOf(part)));
        }
        return fields;
    }
}
