package dev.lanner.web.api;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.core.wire.Login;
import dev.lanner.operations.Section;
import dev.lanner.web.access.Connection;
import dev.lanner.web.access.Gate;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Routes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Logs a page in and out. */
record SessionCalls(Gate gate) {
    void addTo(Routes routes) {
        routes.add("POST /api/session", this::logIn);
        routes.add("GET /api/session", call -> call.answer(who(call.connection())));
        routes.add("DELETE /api/session", call -> gate.endSession(call.authorization()));
    }

    private void logIn(Call call) {
        Section fields = Section.of(call.body().jsonBeforeLogin()).only("user", "password");
        var login = new Login(fields.requiredText("user"), requireNonNullElse(fields.text("password"), ""));
        Connection connection = gate.logIn(login, call.visitor());
        try {
            Map<String, @Nullable Object> session = who(connection);
            session.put("token", gate.startSession(connection));
            call.answer(session);
        } finally {
            connection.release();
        }
    }

    private static Map<String, @Nullable Object> who(Connection connection) {
        Map<String, @Nullable Object> who = new LinkedHashMap<>();
        who.put("user", connection.user().isEmpty() ? null : connection.user());
        who.put("administrator", connection.client().admin().machine().askerIsAdministrator());
        return who;
    }
}
