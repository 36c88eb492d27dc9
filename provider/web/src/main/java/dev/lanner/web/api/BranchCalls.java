package dev.lanner.web.api;

import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.operations.BranchJson;
import dev.lanner.operations.Branches;
import dev.lanner.web.call.Call;
import dev.lanner.web.call.Listing;
import dev.lanner.web.call.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** XA branches that are in doubt. */
final class BranchCalls {
    private static final int MESSAGES_SHOWN = 1000;

    private static final Listing<BranchStatus> BRANCHES = new Listing<>(
            "transactions",
            branch -> String.join(
                    "\n", BranchJson.key(branch.id()), branch.id().toString(), BranchJson.coordinator(branch.id())),
            BranchJson::of);

    private BranchCalls() {}

    static void addTo(Routes routes) {
        routes.add("GET /api/transactions", call -> BRANCHES.answer(call, call.admin()::branches));
        routes.add("GET /api/transactions/{branch}", BranchCalls::show);
        routes.add(
                "POST /api/transactions/{branch}/commit", call -> call.admin().forceCommit(id(call)));
        routes.add(
                "POST /api/transactions/{branch}/rollback", call -> call.admin().forceRollback(id(call)));
        routes.add(
                "POST /api/transactions/{branch}/forget", call -> call.admin().forget(id(call)));
    }

    private static void show(Call call) {
        BranchStatus branch = Branches.find(call.admin(), call.path("branch"));
        List<Object> messages = new ArrayList<>();
        if (branch.state() == BranchStatus.State.PREPARED) {
            call.admin().messagesOf(branch.id(), message -> {
                if (messages.size() < MESSAGES_SHOWN) {
                    messages.add(BranchJson.of(message));
                }
            });
        }
        call.answer(Map.of("transaction", BranchJson.of(branch), "messages", messages));
    }

    private static BranchId id(Call call) {
        return Branches.find(call.admin(), call.path("branch")).id();
    }
}
