package dev.lanner.server.admin;

import dev.lanner.core.name.Durations;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.BranchMessage;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.operations.BranchJson;
import dev.lanner.operations.Notation;
import dev.lanner.server.cli.Table;
import java.util.List;
import java.util.Map;

/** Shows XA branches to people. */
final class BranchFormat {
    private BranchFormat() {}

    static String table(List<BranchStatus> branches) {
        return Table.of(
                List.of("KEY", "STATE", "AGE", "SENDS", "RECEIVES", "COORDINATOR"),
                branches.stream()
                        .map(branch -> List.of(
                                BranchJson.key(branch.id()),
                                state(branch),
                                Durations.roughly(branch.ageMillis()),
                                branch.sends(),
                                branch.receives(),
                                BranchJson.coordinator(branch.id()))));
    }

    static String details(BranchStatus branch) {
        return """
                Key          %s
                Id           %s
                State        %s
                Age          %s
                Coordinator  %s
                Messages     %d sent, %d received""".formatted(
                        BranchJson.key(branch.id()),
                        branch.id(),
                        state(branch),
                        Durations.roughly(branch.ageMillis()),
                        BranchJson.coordinator(branch.id()),
                        branch.sends(),
                        branch.receives());
    }

    static String line(BranchMessage message) {
        Map<String, Object> fields = BranchJson.of(message);
        return "%s %s: %s, %d bytes%s%s"
                .formatted(
                        message.sent() ? "Sends to" : "Receives from",
                        message.queue().isEmpty() ? "a deleted queue" : Quoted.of(message.queue()),
                        fields.getOrDefault("id", "a damaged message"),
                        message.bytes(),
                        fields.get("correlationId") instanceof String id ? ", correlation id " + Quoted.of(id) : "",
                        fields.get("textStart") instanceof String text ? ", text " + Quoted.of(text) : "");
    }

    private static String state(BranchStatus branch) {
        boolean restored = branch.restored() && branch.state() == BranchStatus.State.PREPARED;
        return restored ? "restored" : Notation.word(branch.state());
    }
}
