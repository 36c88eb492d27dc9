package dev.lanner.web.api;

import static java.util.Objects.requireNonNullElse;

import dev.lanner.client.Client;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.SecurityChange.How;
import dev.lanner.operations.RightWords;
import dev.lanner.operations.Section;
import dev.lanner.operations.SecurityJson;
import dev.lanner.web.access.Gate;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Listing;
import dev.lanner.web.call.Refusal;
import dev.lanner.web.call.Routes;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Users, groups and rights. */
record SecurityCalls(Gate gate) {
    private static final Listing<Account> USERS = new Listing<>("users", Account::name, SecurityJson::user);

    private static final Listing<Grant> RIGHTS =
            new Listing<>("rights", grant -> grant.target() + "\n" + grant.account(), SecurityJson::of);

    private static final Map<String, How> ACTIONS =
            Map.of("grant", How.ALLOW, "deny", How.DENY, "revoke", How.REVOKE, "set", How.SET);

    void addTo(Routes routes) {
        routes.add(
                "GET /api/users",
                call -> USERS.answer(call, () -> only(false, security(call).accounts())));
        routes.add("POST /api/users", this::addUser);
        routes.add("DELETE /api/users/{user}", call -> security(call).removeUser(call.path("user")));
        routes.add("PUT /api/users/{user}/password", this::setPassword);
        routes.add("GET /api/groups", SecurityCalls::listGroups);
        routes.add(
                "POST /api/groups",
                call -> security(call).addGroup(call.fields("name").requiredText("name")));
        routes.add("DELETE /api/groups/{group}", call -> security(call).removeGroup(call.path("group")));
        routes.add("PUT /api/groups/{group}/members/{user}", call -> setMember(call, true));
        routes.add("DELETE /api/groups/{group}/members/{user}", call -> setMember(call, false));
        routes.add("GET /api/rights", SecurityCalls::listRights);
        routes.add("POST /api/rights", SecurityCalls::changeRights);
    }

    private void addUser(Call call) {
        Section fields = call.fields("name", "password", "certificateOnly", "administrator");
        String name = fields.requiredText("name");
        boolean administrator = Boolean.TRUE.equals(fields.flag("administrator"));
        boolean certificateOnly = Boolean.TRUE.equals(fields.flag("certificateOnly"));
        if (certificateOnly == fields.has("password")) {
            throw Refusal.invalid("Give either 'password' or \"certificateOnly\":true. Nothing was changed.");
        }
        PasswordHash hash = certificateOnly ? PasswordHash.NONE : hash(fields);
        apart(call, security -> security.addUser(name, hash, administrator));
    }

    private void setPassword(Call call) {
        PasswordHash hash = hash(call.fields("password"));
        apart(call, security -> security.setPassword(call.path("user"), hash));
    }

    private void apart(Call call, Consumer<SecurityAdmin> change) {
        try (Client client = gate.connectApart(call.connection(), call.visitor())) {
            change.accept(client.security());
        }
    }

    /** One at a time, as logins are, so that a flood of these leaves the other processors to messages. */
    private static synchronized PasswordHash hash(Section fields) {
        return PasswordHash.of(fields.requiredText("password"));
    }

    private static void listGroups(Call call) {
        List<Account> accounts = security(call).accounts();
        new Listing<Account>("groups", Account::name, group -> SecurityJson.group(group, accounts))
                .answer(call, () -> only(true, accounts));
    }

    private static void setMember(Call call, boolean member) {
        security(call).setMember(call.path("group"), call.path("user"), member);
    }

    private static void listRights(Call call) {
        RIGHTS.answer(
                call,
                () -> security(call).grants(requireNonNullElse(call.query().text("target"), "")));
    }

    private static void changeRights(Call call) {
        Section fields = call.fields("action", "account", "rights", "target");
        How how = ACTIONS.get(fields.requiredText("action"));
        if (how == null) {
            throw fields.error("action", "It must be grant, deny, revoke or set.");
        } else if (!fields.has("rights")) {
            throw fields.error("The key 'rights' is missing.");
        }
        String target = fields.requiredText("target");
        String account = QueueName.foldCase(fields.requiredText("account"));
        security(call).changeRights(how, account, RightWords.parse(fields.texts("rights"), target), target);
    }

    private static List<Account> only(boolean groups, List<Account> accounts) {
        return accounts.stream().filter(account -> account.isGroup() == groups).toList();
    }

    private static SecurityAdmin security(Call call) {
        return call.client().security();
    }
}
