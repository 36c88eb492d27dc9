package dev.lanner.operations;

import dev.lanner.client.Admin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.BranchStatus;
import java.util.List;

/** Finds an XA branch by the key or the id that an operator gave. */
public final class Branches {
    private Branches() {}

    public static BranchStatus find(Admin admin, String name) {
        List<BranchStatus> found = admin.branches().stream()
                .filter(branch -> name.equalsIgnoreCase(BranchJson.key(branch.id()))
                        || name.equalsIgnoreCase(branch.id().toString()))
                .toList();
        if (found.isEmpty()) {
            throw new LannerException(
                    ErrorCode.BRANCH_NOT_FOUND,
                    "No branch in doubt has the key or id %s. Its coordinator may have finished it; see 'lanner tx list'."
                            .formatted(Quoted.of(name)));
        }
        if (found.size() > 1) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Several branches have the key %s, so nothing was done. Give one of these ids: %s"
                            .formatted(
                                    name, found.stream().map(BranchStatus::id).toList()));
        }
        return found.get(0);
    }
}
