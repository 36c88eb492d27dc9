package dev.lanner.web.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.Admin;
import dev.lanner.client.Client;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Gateway;
import dev.lanner.core.wire.Visitor;
import dev.lanner.operations.Json;
import dev.lanner.operations.Section;
import dev.lanner.web.access.Connection;
import dev.lanner.web.access.Gate;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.QuotedQualityCSV;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/** One request, from its login to its answer. */
public final class Call implements AutoCloseable {
    public static final String IDEMPOTENCY_KEY = "Idempotency-Key";
    public static final String JSON = "application/json";

    /** For a body that holds no message. */
    private static final int FIELDS_BYTES_MAX = 512 * 1024;

    /** A call that has more of the budget than this must not keep it for ever, by reading or writing slowly. */
    private static final int SMALL_BYTES = 16 * 1024;

    private static final Duration TIME_WITH_MEMORY_MAX = Duration.ofMinutes(5);

    private final Context context;
    private final Description.Operation operation;
    private final Gate gate;
    private final Gateway gateway;
    private final Wire wire;
    private final MemoryBudget.Share memory;
    private final Body body;
    private @Nullable Query query;
    private @Nullable Connection connection;
    private Scheduler.@Nullable Task deadline;

    /** Writes an answer's body. */
    public interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }

    // The body calls back only later.
    @SuppressWarnings("NullAway")
    Call(Context context, Description.Operation operation, Gate gate, Gateway gateway, MemoryBudget budget) {
        this.context = context;
        this.operation = operation;
        this.gate = gate;
        this.gateway = gateway;
        wire = new Wire(context.req());
        memory = budget.newShare();
        body = new Body(context.req(), this::reserve);
    }

    /** With the caller's own login, which the first use checks. */
    public Connection connection() {
        if (connection == null) {
            connection = gate.admit(authorization(), visitor());
        }
        return connection;
    }

    public Client client() {
        return connection().client();
    }

    public Admin admin() {
        return client().admin();
    }

    /** For what the queue manager does not guard itself. */
    public void requireAdministrator(String action) {
        if (!admin().machine().askerIsAdministrator()) {
            throw new LannerException(
                    ErrorCode.ACCESS_DENIED,
                    "Only an administrator may %s, and '%s' is not one."
                            .formatted(action, connection().user()));
        }
    }

    public @Nullable String authorization() {
        return context.header("Authorization");
    }

    public Visitor visitor() {
        return wire.visitor(gateway);
    }

    /** Decoded here, because Javalin would decode {@code %252B} twice. */
    public String path(String name) {
        int index = operation.segments().indexOf("{" + name + "}");
        return URLDecoder.decode(context.path().split("/", -1)[index].replace("+", "%2B"), UTF_8);
    }

    public QueueName queue() {
        return QueueName.parse(path("queue"));
    }

    public Query query() {
        if (query == null) {
            query = new Query(context.queryString(), operation);
        }
        return query;
    }

    /** Several lines with one name count as one, with commas between them. */
    public @Nullable String header(String name) {
        return context.header(name) == null
                ? null
                : String.join(",", Collections.list(context.req().getHeaders(name)));
    }

    public List<String> headerNames() {
        return Collections.list(context.req().getHeaderNames());
    }

    /** The method, the path and the query, as they were sent. */
    public String target() {
        return operation.method() + " " + context.path() + "?" + context.queryString();
    }

    public Body body() {
        return body;
    }

    public Map<String, @Nullable Object> json() {
        return body.json(FIELDS_BYTES_MAX);
    }

    /** The body's JSON, which may have only these fields. */
    public Section fields(String... known) {
        return Section.of(json()).only(known);
    }

    /** Waits until the call may use so much more memory. */
    public void reserve(long bytes) {
        memory.add(bytes);
        limitTime();
    }

    /** False if it does not wait, and there is not so much just now. */
    public boolean reserve(long bytes, boolean waits) {
        if (waits) {
            reserve(bytes);
            return true;
        }
        boolean added = memory.tryToAdd(bytes);
        limitTime();
        return added;
    }

    private void limitTime() {
        if (memory.bytes() > SMALL_BYTES) {
            startDeadline();
        }
    }

    private void startDeadline() {
        if (deadline == null) {
            deadline = wire.closeAfter(TIME_WITH_MEMORY_MAX);
        }
    }

    /** Whether the caller has hung up. Only for a call whose body has been read. */
    public boolean isAbandoned() {
        boolean closed = wire.isClosed();
        if (wire.isSpoiled()) {
            setHeader("Connection", "close");
        }
        return closed;
    }

    public void setHeader(String name, String value) {
        context.header(name, value);
    }

    public void setStatus(int status) {
        context.status(status);
    }

    public void answer(Object json) {
        answer(JSON, out -> Json.write(json, out));
    }

    /** Throws {@link UncheckedIOException} unless the socket has taken all of it. */
    public void answer(String contentType, Writer writer) {
        context.contentType(contentType);
        try {
            OutputStream out = context.res().getOutputStream();
            writer.writeTo(out);
            out.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Compressed, if it is long and the caller takes that. */
    public void answerCompressed(String contentType, Writer writer) {
        context.contentType(contentType);
        try {
            // Javalin decides by the size of the first write.
            var out = new BufferedOutputStream(context.outputStream());
            writer.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For an answer that is compressed already. It is unpacked for a caller that does not take that. */
    public void answerGzip(String contentType, byte[] gzip) {
        String accepted = header("Accept-Encoding");
        var codings = new QuotedQualityCSV();
        codings.addValue(accepted == null ? "" : accepted);
        if (codings.getValues().contains("gzip")) {
            setHeader("Content-Encoding", "gzip");
            answer(contentType, out -> out.write(gzip));
            return;
        }
        answer(contentType, out -> {
            try (var in = new GZIPInputStream(new ByteArrayInputStream(gzip))) {
                in.transferTo(out);
            }
        });
    }

    /** Whatever the call would ignore is refused, because its caller counts on it, as on a selector in a purge's body. */
    void checkParameters() {
        query();
        if (!operation.takesBody() && !body.isBlank()) {
            throw Refusal.invalid("This call takes no body, so nothing was done. Its parameters go in the query.");
        } else if (!operation.takesKey() && !operation.method().equals("GET") && header(IDEMPOTENCY_KEY) != null) {
            throw Refusal.invalid(
                    "Only a send, a confirmation and a commit take an Idempotency-Key, so nothing was done.");
        }
    }

    @Override
    public void close() {
        memory.close();
        if (connection != null) {
            connection.release();
        }
        if (body.isPartlyRead()) {
            startDeadline();
            body.discardRest();
        }
        if (deadline != null) {
            deadline.cancel();
        }
    }
}
