package dev.lanner.msmq;

import dev.lanner.client.Client;
import dev.lanner.client.ClientConsumer;
import dev.lanner.client.ClientSession;
import dev.lanner.client.Received;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.jms.message.Messages;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A session that one call or one transaction uses at a time. It keeps its consumers for the next user, so that a receive
 * loop reads ahead. Any thread may {@link #release} a queue object's part in it.
 */
final class Lane {
    private static final int READERS_MAX = 16;

    /** What a consumer takes. One with a selector lasts for a single receive. */
    record Want(QueueName queue, String selector, Access access) {}

    /** A consumer, and the queue object that used it last. */
    static final class Reader {
        private final ClientConsumer consumer;
        private long owner;
        private volatile boolean closed;
        private volatile boolean gone;

        @Nullable
        Thread lastUser;

        private Reader(ClientConsumer consumer, long owner) {
            this.consumer = consumer;
            this.owner = owner;
        }

        /** Whether it has finished closing, and so has no read-ahead. */
        boolean isGone() {
            return gone;
        }

        /** It has no listener, so this has no other effect. */
        void returnReadAhead() {
            consumer.listen(null);
        }

        private void close() {
            closed = true;
            consumer.close();
            gone = true;
        }
    }

    final Client client;
    final ClientSession session;
    final Messages jms;

    /** The queue that it was opened for. */
    volatile @Nullable QueueName queue;

    volatile boolean reusable;
    volatile boolean hasListener;
    long idleSinceSweep;

    @Nullable
    Thread lastUser;

    private final Runnable letGo;
    private final AtomicBoolean closing = new AtomicBoolean();
    private final Map<Want, Reader> readers = new LinkedHashMap<>();

    /** The queue object whose peek is under way, or 0. */
    private long peeker;

    /** The queue object whose receive is opening a consumer, or 0. */
    private long subscriber;

    Lane(Client client, ClientSession session, Messages jms, Runnable letGo) {
        this.client = client;
        this.session = session;
        this.jms = jms;
        this.letGo = letGo;
    }

    static Lane open(Client client, Messages jms) {
        ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC);
        return new Lane(client, session, jms, session::close);
    }

    /**
     * Null if there is no message in time.
     *
     * @param claim says whether the caller still wants the message that has come. If not, it goes back untouched
     */
    @Nullable
    WholeMessage receive(Link link, long owner, Want want, Duration wait, BooleanSupplier claim) {
        Reader reader;
        boolean inherited;
        synchronized (this) {
            reader = readers.get(want);
            inherited = reader != null && reader.owner != owner;
            if (reader != null) {
                reader.owner = owner;
            } else {
                subscriber = owner;
            }
        }
        if (reader == null) {
            reader = subscribe(want, owner);
        }
        boolean keep = false;
        try {
            if (reusable && want.selector.isEmpty()) {
                link.keepOrder(want.queue, reader);
            }
            Received received = inherited ? pollInherited(reader) : null;
            if (reader.closed && inherited && received == null && isMine(want, reader)) {
                drop(want, reader);
                return receive(link, owner, want, wait, claim);
            }
            if (received == null && !(inherited && wait.isZero())) {
                received = reader.consumer.receive(wait);
            }
            WholeMessage message = settle(received, reader, claim);
            keep = want.selector.isEmpty();
            return message;
        } finally {
            if (!keep) {
                drop(want, reader);
            }
        }
    }

    /** Lets {@link #release} end the peek, which it can do only by closing the session. */
    @Nullable
    WholeMessage peek(long owner, Function<ClientSession, @Nullable WholeMessage> peek) {
        setPeeker(owner);
        try {
            return peek.apply(session);
        } catch (LannerException failure) {
            throw failure.code() == ErrorCode.CLOSED && isPeekReleased() ? canceled() : failure;
        } finally {
            setPeeker(0);
        }
    }

    /** Ends a queue object's waits and consumers. True if it had any consumer. */
    boolean release(long owner) {
        boolean peeking;
        synchronized (this) {
            if (subscriber == owner) {
                subscriber = 0;
            }
            peeking = peeker == owner;
            if (peeking) {
                peeker = 0;
                reusable = false;
            }
        }
        boolean hadConsumers = closeReaders(reader -> reader.owner == owner);
        if (peeking) {
            Background.logFailure(session::close);
        }
        return hadConsumers;
    }

    void closeReaders() {
        closeReaders(reader -> true);
    }

    /** Any answer shows that the queue manager has ended the consumers, so that another process can have the queue. */
    void awaitHeard() {
        if (client.isConnected()) {
            Background.logFailure(client.admin()::machine);
        }
    }

    void confirm() {
        session.confirm();
    }

    /** Only the first call counts. */
    void close() {
        reusable = false;
        if (closing.getAndSet(true)) {
            return;
        }
        try {
            closeReaders();
        } finally {
            letGo.run();
        }
    }

    static MessageQueueException canceled() {
        return new MessageQueueException(
                MessageQueueErrorCode.OPERATION_CANCELED,
                "The call was canceled, or its queue or transaction was closed, while it waited. It took no message.");
    }

    private static @Nullable WholeMessage settle(@Nullable Received received, Reader reader, BooleanSupplier claim) {
        if (received == null) {
            if (reader.closed) {
                throw canceled();
            }
            return null;
        }
        if (!claim.getAsBoolean()) {
            received.putBack();
            throw canceled();
        }
        received.finish();
        return received.message();
    }

    /** What ended a consumer under its last owner, such as the deletion of a former queue, is no news for the next. */
    private static @Nullable Received pollInherited(Reader reader) {
        try {
            return reader.consumer.receive(Duration.ZERO);
        } catch (LannerException failure) {
            if (failure.code() != ErrorCode.QUEUE_DELETED
                    && failure.code() != ErrorCode.QUEUE_NOT_FOUND
                    && failure.code() != ErrorCode.ACCESS_DENIED
                    && failure.code() != ErrorCode.SHARING_VIOLATION) {
                throw failure;
            }
            reader.close();
            return null;
        }
    }

    private Reader subscribe(Want want, long owner) {
        Reader reader = new Reader(session.subscribe(want.queue, want.selector, want.access), owner);
        Reader oldest;
        boolean released;
        synchronized (this) {
            released = subscriber != owner;
            subscriber = 0;
            oldest = readers.size() < READERS_MAX
                    ? null
                    : readers.remove(readers.keySet().iterator().next());
            readers.put(want, reader);
        }
        if (oldest != null) {
            oldest.close();
        }
        if (released) {
            drop(want, reader);
            throw canceled();
        }
        return reader;
    }

    private synchronized boolean isMine(Want want, Reader reader) {
        return reader.equals(readers.get(want));
    }

    private void drop(Want want, Reader reader) {
        synchronized (this) {
            readers.remove(want, reader);
        }
        if (!reader.closed) {
            reader.close();
        }
    }

    private boolean closeReaders(Predicate<Reader> which) {
        List<Reader> chosen;
        synchronized (this) {
            chosen = readers.values().stream().filter(which).toList();
            readers.values().removeAll(chosen);
        }
        chosen.forEach(Reader::close);
        return !chosen.isEmpty();
    }

    private synchronized void setPeeker(long owner) {
        peeker = owner;
    }

    private synchronized boolean isPeekReleased() {
        return peeker == 0;
    }
}
