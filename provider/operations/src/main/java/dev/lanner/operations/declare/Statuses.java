package dev.lanner.operations.declare;

import dev.lanner.client.Admin;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks queues up for a plan. Each miss has the queue manager search all its names for a near one, so for a long file
 * this lists them once instead. Only an administrator's list is complete.
 */
final class Statuses {
    private static final int LOOKUPS_BEFORE_LISTING = 50;

    private final Admin admin;
    private @Nullable Map<String, QueueStatus> listed;
    private int lookups;

    Statuses(Admin admin) {
        this.admin = admin;
    }

    /** Takes a local name. Null if there is no such queue or topic. */
    @Nullable
    QueueStatus of(QueueName name) {
        if (++lookups == LOOKUPS_BEFORE_LISTING && admin.machine().askerIsAdministrator()) {
            Map<String, QueueStatus> all = new HashMap<>();
            Stream.concat(admin.list().stream(), admin.topics().stream()).forEach(each -> all.put(each.name(), each));
            listed = all;
        }
        try {
            return listed != null && name.isOrdinary() ? listed.get(name.toString()) : admin.describe(name);
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.QUEUE_NOT_FOUND) {
                throw failure;
            }
            return null;
        }
    }
}
