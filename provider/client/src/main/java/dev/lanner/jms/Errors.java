package dev.lanner.jms;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import org.jspecify.annotations.Nullable;

/** Turns failures into Jakarta Messaging's exceptions. The error code is always the name of an {@link ErrorCode}. */
final class Errors {
    private Errors() {}

    interface Work<T> {
        T get() throws JMSException;
    }

    interface Lookup<T> {
        @Nullable
        T get() throws JMSException;
    }

    interface Action {
        void run() throws JMSException;
    }

    /** Runs work of the client for the classic API. */
    static <T> T checked(Work<T> work) throws JMSException {
        try {
            return work.get();
        } catch (LannerException failure) {
            throw toJms(failure);
        }
    }

    static void runChecked(Action action) throws JMSException {
        try {
            action.run();
        } catch (LannerException failure) {
            throw toJms(failure);
        }
    }

    /** Runs work of the classic API for the simplified one. */
    static <T> T unchecked(Work<T> work) {
        try {
            return work.get();
        } catch (JMSException failure) {
            throw toUnchecked(failure);
        }
    }

    static <T> @Nullable T uncheckedOrNull(Lookup<T> lookup) {
        try {
            return lookup.get();
        } catch (JMSException failure) {
            throw toUnchecked(failure);
        }
    }

    static void runUnchecked(Action action) {
        try {
            action.run();
        } catch (JMSException failure) {
            throw toUnchecked(failure);
        }
    }

    static JMSRuntimeException toUnchecked(LannerException failure) {
        return toUnchecked(toJms(failure));
    }

    static JMSException toJms(LannerException failure) {
        String text = failure.getMessage();
        String code = failure.code().name();
        JMSException exception = switch (failure.code()) {
            case INVALID_QUEUE_NAME,
                    INVALID_FORMAT_NAME,
                    UNSUPPORTED_NAME,
                    MACHINE_NOT_FOUND,
                    AMBIGUOUS_LABEL,
                    QUEUE_NOT_FOUND,
                    QUEUE_DELETED,
                    SUBSCRIPTION_NOT_FOUND -> new InvalidDestinationException(text, code);
            case INVALID_SELECTOR -> new InvalidSelectorException(text, code);
            case CLIENT_ID_IN_USE -> new InvalidClientIDException(text, code);
            case LOGIN_REFUSED, ACCESS_DENIED -> new JMSSecurityException(text, code);
            case ROLLED_BACK -> new TransactionRolledBackException(text, code);
            case CLOSED, NOT_ALLOWED, QUEUE_IN_USE, SUBSCRIPTION_IN_USE, TRANSACTION_USAGE, SHARING_VIOLATION ->
                new IllegalStateException(text, code);
            case MESSAGE_TOO_LARGE, TRANSACTION_TOO_LARGE, LIMIT_EXCEEDED, QUOTA_EXCEEDED, DISK_FULL ->
                new ResourceAllocationException(text, code);
            default -> new JMSException(text, code);
        };
        return linked(exception, failure);
    }

    /**
     * Whatever its cause, a commit that is known to have failed has rolled back. A missing right keeps its own class,
     * because doing the transaction again would not help.
     */
    static JMSException ofCommit(LannerException failure, boolean transacted) {
        JMSException plain = toJms(failure);
        if (failure.code() == ErrorCode.OUTCOME_UNKNOWN
                || failure.code() == ErrorCode.CLOSED
                || plain instanceof JMSSecurityException) {
            return plain;
        }
        String code = failure.code().name();
        return linked(
                transacted
                        ? new TransactionRolledBackException(failure.getMessage(), code)
                        : new IllegalStateException(failure.getMessage(), code),
                failure);
    }

    static JMSException closed(String what) {
        return new IllegalStateException("The " + what + " is closed.", ErrorCode.CLOSED.name());
    }

    static JMSException notAllowed(String text) {
        return new IllegalStateException(text, ErrorCode.NOT_ALLOWED.name());
    }

    static JMSException invalid(String text) {
        return new JMSException(text, ErrorCode.INVALID_ARGUMENT.name());
    }

    static JMSException notLocal(String verb) {
        return new TransactionInProgressException(
                "The session's work belongs to a transaction manager, so it cannot " + verb + " by itself.",
                ErrorCode.NOT_ALLOWED.name());
    }

    static JMSException linked(JMSException exception, Exception failure) {
        exception.setLinkedException(failure);
        exception.initCause(failure);
        return exception;
    }

    static JMSRuntimeException toUnchecked(JMSException failure) {
        String text = failure.getMessage();
        String code = failure.getErrorCode();
        if (failure instanceof IllegalStateException) {
            return new IllegalStateRuntimeException(text, code, failure);
        } else if (failure instanceof InvalidClientIDException) {
            return new InvalidClientIDRuntimeException(text, code, failure);
        } else if (failure instanceof InvalidDestinationException) {
            return new InvalidDestinationRuntimeException(text, code, failure);
        } else if (failure instanceof InvalidSelectorException) {
            return new InvalidSelectorRuntimeException(text, code, failure);
        } else if (failure instanceof JMSSecurityException) {
            return new JMSSecurityRuntimeException(text, code, failure);
        } else if (failure instanceof MessageFormatException) {
            return new MessageFormatRuntimeException(text, code, failure);
        } else if (failure instanceof MessageNotWriteableException) {
            return new MessageNotWriteableRuntimeException(text, code, failure);
        } else if (failure instanceof ResourceAllocationException) {
            return new ResourceAllocationRuntimeException(text, code, failure);
        } else if (failure instanceof TransactionInProgressException) {
            return new TransactionInProgressRuntimeException(text, code, failure);
        } else if (failure instanceof TransactionRolledBackException) {
            return new TransactionRolledBackRuntimeException(text, code, failure);
        }
        return new JMSRuntimeException(text, code, failure);
    }
}
