package dev.lanner.conformance;

import dev.lanner.core.error.LannerException;
import dev.lanner.msmq.MessageQueueException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.util.concurrent.Callable;
import javax.transaction.xa.XAException;

/** How a call ended, in one word for all the interfaces: {@link #OK}, {@link #NULL} or the name of an error code. */
final class Outcomes {
    static final String OK = "OK";
    static final String NULL = "NULL";
    static final String UNKNOWN = "OUTCOME_UNKNOWN";

    private Outcomes() {}

    static String of(Callable<?> call) {
        try {
            return call.call() == null ? NULL : OK;
        } catch (Exception failure) {
            return of(failure);
        }
    }

    static String ofStep(Fixture.Step step) {
        return of(() -> {
            step.run();
            return true;
        });
    }

    /** Fails for an exception that no interface declares. */
    static String of(Throwable failure) {
        if (failure instanceof JMSException jms) {
            return jms.getErrorCode();
        } else if (failure instanceof JMSRuntimeException jms) {
            return jms.getErrorCode();
        } else if (failure instanceof XAException xa && xa.getCause() instanceof LannerException cause) {
            boolean rolledBack = xa.errorCode >= XAException.XA_RBBASE && xa.errorCode <= XAException.XA_RBEND;
            return rolledBack ? "ROLLED_BACK" : cause.code().name();
        } else if (failure instanceof MessageQueueException msmq) {
            return switch (msmq.getMessageQueueErrorCode()) {
                case IO_TIMEOUT -> NULL;
                case INVALID_HANDLE -> "CLOSED";
                default ->
                    msmq.getCause() instanceof LannerException cause
                            ? cause.code().name()
                            : msmq.getMessageQueueErrorCode().name();
            };
        }
        throw new AssertionError("An undeclared exception", failure);
    }
}
