package dev.lanner.jms;

import dev.lanner.client.Browser;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.jms.message.LannerDestination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Shows a queue's messages without taking them. Each enumeration starts again from the front. */
final class LannerBrowser implements QueueBrowser {
    private final LannerSession session;
    private final Queue queue;
    private final LannerDestination destination;
    private final String selector;
    private volatile boolean closed;

    /** A missing queue or a bad selector fails here. */
    LannerBrowser(LannerSession session, Queue queue, String selector) throws JMSException {
        this.session = session;
        this.queue = queue;
        this.selector = selector;
        this.destination = LannerDestination.of(queue);
        session.connection.run(() -> session.client().checkBrowsable(destination.name(), selector));
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return queue;
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return selector.isEmpty() ? null : selector;
    }

    @Override
    public Enumeration<Message> getEnumeration() throws JMSException {
        checkOpen();
        return new Scan(session.connection.call(() -> session.client().browse(destination.name(), selector)));
    }

    @Override
    public void close() {
        closed = true;
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Errors.closed("browser");
        }
    }

    @SuppressWarnings("JdkObsolete") // QueueBrowser returns an Enumeration.
    private final class Scan implements Enumeration<Message> {
        private final Browser browser;
        private @Nullable WholeMessage next;

        Scan(Browser browser) {
            this.browser = browser;
        }

        @Override
        public boolean hasMoreElements() {
            return peek() != null;
        }

        @Override
        public Message nextElement() {
            WholeMessage message = peek();
            if (message == null) {
                throw new NoSuchElementException("The browser has no more messages.");
            }
            next = null;
            return session.decodeBrowsed(message, destination);
        }

        private @Nullable WholeMessage peek() {
            if (next == null && !closed) {
                try {
                    next = browser.next();
                } catch (LannerException failure) {
                    throw Errors.toUnchecked(failure);
                }
            }
            return next;
        }
    }
}
