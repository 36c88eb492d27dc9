package dev.lanner.web.call;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** A failure with its HTTP status. A {@link LannerException} gets the one that fits its code. */
public final class Refusal extends RuntimeException {
    private final int status;
    private final ErrorCode code;

    public Refusal(int status, ErrorCode code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    public static LannerException invalid(String problem) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, problem);
    }

    static Refusal of(LannerException failure) {
        return new Refusal(statusOf(failure.code()), failure.code(), failure.getMessage());
    }

    public static Map<String, Object> json(ErrorCode code, String message) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("code", code.name());
        json.put("message", message);
        return json;
    }

    Map<String, Object> json() {
        return json(code, String.valueOf(getMessage()));
    }

    int status() {
        return status;
    }

    private static int statusOf(ErrorCode code) {
        return switch (code) {
            case MALFORMED,
                    UNSUPPORTED_VERSION,
                    INVALID_URL,
                    INVALID_QUEUE_NAME,
                    INVALID_FORMAT_NAME,
                    UNSUPPORTED_NAME,
                    INVALID_SELECTOR,
                    INVALID_ARGUMENT,
                    INVALID_PROPERTY,
                    MISSING_PROPERTY,
                    MISSING_CONNECTOR_TYPE,
                    FIXED_PROPERTY,
                    LABEL_TOO_LONG -> HttpStatus.BAD_REQUEST_400;
            case LOGIN_REFUSED -> HttpStatus.UNAUTHORIZED_401;
            case ACCESS_DENIED, TLS_FAILED -> HttpStatus.FORBIDDEN_403;
            case QUEUE_NOT_FOUND,
                    QUEUE_DELETED,
                    MACHINE_NOT_FOUND,
                    ACCOUNT_NOT_FOUND,
                    SUBSCRIPTION_NOT_FOUND,
                    MESSAGE_NOT_FOUND,
                    BRANCH_NOT_FOUND -> HttpStatus.NOT_FOUND_404;
            case MESSAGE_TOO_LARGE, TRANSACTION_TOO_LARGE -> HttpStatus.PAYLOAD_TOO_LARGE_413;
            case LIMIT_EXCEEDED -> HttpStatus.TOO_MANY_REQUESTS_429;
            case STORE_DAMAGED, STORE_FAILED, OUTCOME_UNKNOWN -> HttpStatus.INTERNAL_SERVER_ERROR_500;
            case UNAVAILABLE, CLOSED, INTERRUPTED -> HttpStatus.SERVICE_UNAVAILABLE_503;
            case QUOTA_EXCEEDED, DISK_FULL -> HttpStatus.INSUFFICIENT_STORAGE_507;
            default -> HttpStatus.CONFLICT_409; // The request is sound, but something's state is in its way.
        };
    }
}
