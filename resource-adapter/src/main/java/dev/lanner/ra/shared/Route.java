package dev.lanner.ra.shared;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Login;
import java.util.Set;

/** A queue manager, and who to be there. Only equal routes share a link. */
public record Route(LannerUrl url, Login login) {
    private static final Set<ErrorCode> REFUSALS =
            Set.of(ErrorCode.LOGIN_REFUSED, ErrorCode.ACCESS_DENIED, ErrorCode.TLS_FAILED);

    /** Whether it takes an administrator, and not just time, to put the failure right. */
    public static boolean isRefusal(Throwable failure) {
        return failure instanceof LannerException known && REFUSALS.contains(known.code());
    }
}
