package dev.lanner.web.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Gateway;
import dev.lanner.operations.Json;
import dev.lanner.web.access.Gate;
import dev.lanner.web.access.Origins;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpStatus;

/** Gives every route the same checks, in the same order, and every failure the same form. */
public final class Routes {
    private static final System.Logger LOG = System.getLogger("dev.lanner.web");

    private final JavalinDefaultRoutingApi javalin;
    private final Gate gate;
    private final Gateway gateway;
    private final Origins origins;
    private final Description description = new Description();
    private final MemoryBudget budget = new MemoryBudget(Runtime.getRuntime().maxMemory());
    private final Set<String> added = new TreeSet<>();

    public Routes(JavalinDefaultRoutingApi javalin, Gate gate, Gateway gateway, Origins origins) {
        this.javalin = javalin;
        this.gate = gate;
        this.gateway = gateway;
        this.origins = origins;
        javalin.exception(Exception.class, (failure, context) -> fail(context, failure));
        add("GET /api/openapi.json", call -> call.answerCompressed(Call.JSON, out -> out.write(description.bytes())));
    }

    /** The route is as in {@code GET /api/queues}. It needs a login unless the OpenAPI file says otherwise. */
    public void add(String route, Consumer<Call> handler) {
        boolean open = description.operation(route).open();
        addWithOwnLogin(route, call -> {
            if (!open) {
                call.connection();
                call.checkParameters();
            }
            handler.accept(call);
        });
    }

    /** The handler must check who calls. */
    public void addWithOwnLogin(String route, Consumer<Call> handler) {
        Description.Operation operation = description.operation(route);
        added.add(route);
        Handler checked = context -> run(context, operation, handler);
        javalin.addHttpHandler(HandlerType.findOrCreate(operation.method()), operation.path(), checked);
        if (operation.method().equals("GET")) {
            javalin.head(operation.path(), checked);
        }
    }

    /** Throws unless every route of the OpenAPI file has been added. Any other path may be a file's. */
    public void finish(Consumer<Context> files) {
        Set<String> missing = description.routes();
        missing.removeAll(added);
        if (!missing.isEmpty()) {
            throw new IllegalStateException("openapi.json describes routes that are not served: " + missing);
        }
        for (HandlerType method : HandlerType.commonHttp()) {
            javalin.addHttpHandler(method, "*", context -> {
                boolean reads = method.equals(HandlerType.GET) || method.equals(HandlerType.HEAD);
                origins.checkHost(context.header("Host"));
                if (!reads
                        || context.path().startsWith("/api/")
                        || context.path().startsWith("/health")) {
                    checkOrigin(context);
                    throw unknown(context);
                }
                files.accept(context);
            });
        }
    }

    private void run(Context context, Description.Operation operation, Consumer<Call> handler) {
        // A probe names the server as it likes, and learns nothing that is worth a check.
        if (!operation.path().startsWith("/health")) {
            origins.checkHost(context.header("Host"));
            checkOrigin(context);
        }
        try (var call = new Call(context, operation, gate, gateway, budget)) {
            context.status(operation.status());
            handler.accept(call);
        } catch (OutOfMemoryError full) {
            throw new LannerException(
                    ErrorCode.OUTCOME_UNKNOWN, "The server ran out of memory during the call. Raise -Xmx.", full);
        }
    }

    private void checkOrigin(Context context) {
        origins.checkOrigin(context.header("Origin"), context.header("Sec-Fetch-Site"), context.header("Host"));
    }

    private Refusal unknown(Context context) {
        Set<String> methods = new TreeSet<>();
        for (String route : added) {
            Description.Operation operation = description.operation(route);
            if (context.path().matches(operation.path().replaceAll("\\{\\w+}", "[^/]+"))) {
                methods.add(operation.method());
            }
        }
        if (methods.isEmpty()) {
            return new Refusal(
                    HttpStatus.NOT_FOUND_404,
                    ErrorCode.INVALID_URL,
                    "No call has the path %s. In a name, write / as %%2F. /api/openapi.json lists the calls."
                            .formatted(Quoted.of(context.path())));
        }
        context.header("Allow", String.join(", ", methods));
        return new Refusal(
                HttpStatus.METHOD_NOT_ALLOWED_405,
                ErrorCode.NOT_ALLOWED,
                "This path takes only %s.".formatted(String.join(", ", methods)));
    }

    private void fail(Context context, Exception failure) {
        if (failure instanceof UncheckedIOException || context.res().isCommitted()) {
            new Wire(context.req()).close(); // So that half an answer cannot pass for a whole one.
            return;
        }
        Refusal refusal = refusalFor(failure);
        Map<String, Object> json = refusal.json();
        if (refusal.status() == HttpStatus.UNAUTHORIZED_401) {
            boolean byPassword = gate.linkToken() == null;
            json.put("login", byPassword ? "password" : "token");
            // A browser would ask for the password itself, and then send it with any page's requests.
            boolean basic = byPassword && context.header("Sec-Fetch-Mode") == null;
            context.header("WWW-Authenticate", basic ? "Basic realm=\"Lanner\", charset=\"UTF-8\"" : "Bearer");
        } else if (refusal.status() == HttpStatus.TOO_MANY_REQUESTS_429
                || refusal.status() == HttpStatus.SERVICE_UNAVAILABLE_503) {
            context.header("Retry-After", "1");
        }
        context.res().resetBuffer();
        context.status(refusal.status())
                .contentType(Call.JSON)
                .result(Json.write(json).getBytes(UTF_8));
    }

    private static Refusal refusalFor(Exception failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        } else if (failure instanceof LannerException known) {
            return Refusal.of(known);
        } else if (failure instanceof HttpResponseException javalin) {
            return new Refusal(javalin.getStatus(), ErrorCode.INVALID_URL, "The server has no such call.");
        }
        LOG.log(Level.ERROR, "An HTTP call failed.", failure);
        return new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR_500,
                ErrorCode.OUTCOME_UNKNOWN,
                "The call failed through a fault in Lanner. The server's log has the details.");
    }
}
