package dev.lanner.jms.message;

import dev.lanner.core.error.LannerException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;

/** The exceptions that several message classes throw. */
final class Failures {
    private Failures() {}

    static MessageFormatException format(LannerException cause) {
        return linked(
                new MessageFormatException(cause.getMessage(), cause.code().name()), cause);
    }

    static MessageFormatException format(String reason, Exception cause) {
        return linked(new MessageFormatException(reason), cause);
    }

    static InvalidDestinationException destination(LannerException cause) {
        return linked(
                new InvalidDestinationException(cause.getMessage(), cause.code().name()), cause);
    }

    static MessageNotReadableException writeOnly() {
        return new MessageNotReadableException("The body is write-only. Call reset() before reading it.");
    }

    static MessageEOFException endOfBody() {
        return new MessageEOFException("The body ends before this value does. Call reset() to read it again.");
    }

    /** Sets the cause too, because a stack trace does not show a linked exception. */
    static <T extends JMSException> T linked(T failure, Exception cause) {
        failure.setLinkedException(cause);
        failure.initCause(cause);
        return failure;
    }
}
