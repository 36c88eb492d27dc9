package dev.lanner.client.protocol;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Outcome;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Stamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One client, across all its links: greets, routes responses to sessions, and resumes them. */
public final class ConnectionState {
    /** Keeps a replay within one frame. */
    private static final int REPLAYABLE_MAX = 8_192;

    private static final int CONTROL_SESSION = 0;

    private final UUID key;
    private final UUID id;
    private final Login login;
    private final boolean createQueues;
    private final Alarms alarms;
    private final RequestOutbox outbox = new RequestOutbox();
    private final KnownQueues knownQueues;
    private final Map<Integer, SessionState> sessions = new LinkedHashMap<>();
    private final Set<QueueName> temporaryQueues = new LinkedHashSet<>();
    private final SessionState control;
    private final MessageIds messageIds;
    private int lastSession = CONTROL_SESSION;
    private long lastTemporary;
    private int replayable;
    private long links;
    private boolean up;
    private volatile boolean lostLink;
    private boolean started;
    private volatile Response.@Nullable Welcome welcome;
    private @Nullable String clientId;
    private @Nullable LannerException refusedLogin;
    private @Nullable Consumer<LannerException> onFailure;
    private Runnable onLoginRefused = () -> {};

    public ConnectionState(
            UUID key, Login login, boolean createQueues, Function<QueueName, String> howToCreate, Alarms alarms) {
        this.key = key;
        this.id = Request.Hello.clientOf(key);
        this.login = login;
        this.createQueues = createQueues;
        this.alarms = alarms;
        this.knownQueues = new KnownQueues(howToCreate);
        this.control = new SessionState(CONTROL_SESSION, AcknowledgeMode.AUTOMATIC, this);
        this.messageIds = new MessageIds(control);
        sessions.put(CONTROL_SESSION, control);
    }

    public UUID id() {
        return id;
    }

    public RequestOutbox outbox() {
        return outbox;
    }

    public Alarms alarms() {
        return alarms;
    }

    public KnownQueues knownQueues() {
        return knownQueues;
    }

    public MessageIds messageIds() {
        return messageIds;
    }

    /** The session for calls that belong to the connection as a whole. */
    public SessionState control() {
        return control;
    }

    /** Whether there is a link, and the queue manager has welcomed it. */
    public boolean isUp() {
        return up;
    }

    /** Whether any link has ended. Any thread may ask. */
    public boolean hasLostLink() {
        return lostLink;
    }

    /** The number of the latest link. */
    public long links() {
        return links;
    }

    public boolean isOnLink(long link) {
        return up && links == link;
    }

    public boolean isStarted() {
        return started;
    }

    /** The identity of the queue manager on the latest link. Any thread may ask. */
    public UUID manager() {
        return Objects.requireNonNull(welcome).manager();
    }

    /** What the queue manager made of the latest link. Any thread may ask. */
    public Stamp stamp() {
        return Objects.requireNonNull(welcome).stamp();
    }

    public Login login() {
        return login;
    }

    /** Why the queue manager will not have this client back, or null. */
    public @Nullable LannerException refusedLogin() {
        return refusedLogin;
    }

    /** Calls fail at once from now until a link is welcomed, because waiting is unlikely to help. */
    public void loginRefused(LannerException refusal) {
        if (refusedLogin == null) {
            report(refusal);
            onLoginRefused.run();
        }
        refusedLogin = refusal;
        sessions.values().forEach(SessionState::changed);
    }

    public int messageBytesMax() {
        return welcome == null ? 0 : welcome.messageBytesMax();
    }

    public SessionState openSession(AcknowledgeMode mode) {
        do {
            lastSession = lastSession % Integer.MAX_VALUE + 1;
        } while (sessions.containsKey(lastSession));
        SessionState session = new SessionState(lastSession, mode, this);
        sessions.put(lastSession, session);
        return session;
    }

    public void setStarted(boolean value) {
        started = value;
        for (SessionState session : sessions.values()) {
            if (!started) {
                session.giveBack();
            }
            session.changed();
        }
    }

    /** Remembers a client id that the queue manager has granted, so that each new link claims it again. */
    public void keepClientId(String granted) {
        clientId = granted;
    }

    public long nextTemporaryNumber() {
        return ++lastTemporary;
    }

    public void queueCreated(QueueName queue) {
        if (queue.isTemporary()) {
            temporaryQueues.add(queue);
        }

        knownQueues.addReceivable(queue);
    }

    public void queueDeleted(QueueName queue) {
        temporaryQueues.remove(queue);
        knownQueues.forget(queue);
    }

    /** The listener must be quick, and must not call the client. */
    public void onFailure(@Nullable Consumer<LannerException> listener) {
        onFailure = listener;
    }

    public void onLoginRefused(Runnable listener) {
        onLoginRefused = listener;
    }

    /** Reports a failure that no call can throw. False if nobody listens. */
    public boolean report(LannerException failure) {
        if (onFailure != null) {
            onFailure.accept(failure);
        }
        return onFailure != null;
    }

    /** Whether another automatic acknowledgement could be kept for a replay. */
    public boolean hasRoomToAcknowledge() {
        return replayable < REPLAYABLE_MAX;
    }

    public void syncAll() {
        sessions.values().forEach(SessionState::syncIfNeeded);
    }

    /** Whether the application is still working on a message whose acknowledgement belongs in the next replay. */
    public boolean isFinishingLate() {
        return sessions.values().stream()
                .flatMap(session -> session.subscriptions().stream())
                .anyMatch(Subscription::isFinishingLate);
    }

    /** The first request on a new link. */
    public Request.Hello hello() {
        return new Request.Hello(Frame.VERSION, key, welcome == null ? 0 : welcome.firstId(), createQueues, login);
    }

    public void ping() {
        outbox.add(new Request.Ping(), 0, RequestOutbox.AT_ONCE);
    }

    public void receive(Response response, long nowNanos) {
        if (response instanceof Response.Delivery delivery) {
            withConsumer(delivery.session(), delivery.consumer(), consumer -> consumer.delivered(delivery, nowNanos));
        } else if (response instanceof Response.Done done) {
            withSession(done.session(), session -> session.commands.done(done));
        } else if (response instanceof Response.Refused refused) {
            withSession(refused.session(), session -> session.refused(refused));
        } else if (response instanceof Response.Empty empty) {
            withConsumer(empty.session(), empty.consumer(), consumer -> consumer.empty(empty.epoch()));
        } else if (response instanceof Response.Recall recall) {
            withConsumer(recall.session(), recall.consumer(), consumer -> consumer.recall(recall.epoch()));
        } else if (response instanceof Response.Cancelled cancelled) {
            LannerException cause = new LannerException(cancelled.code(), cancelled.cause());
            withConsumer(cancelled.session(), cancelled.consumer(), consumer -> consumer.cancel(cause));
        } else if (response instanceof Response.Answer answer) {
            withSession(answer.session(), session -> session.commands.answered(answer.number(), answer));
        } else if (response instanceof Response.Welcome greeting) {
            welcomed(greeting);
        }
    }

    public void linkLost() {
        if (up) {
            up = false;
            lostLink = true;
            outbox.close();
            knownQueues.clear();
            sessions.values().forEach(SessionState::linkLost);
        }
    }

    /** There will be no other link. */
    public void end(String cause) {
        linkLost();
        sessions.values().forEach(session -> session.end(cause));
    }

    void countReplayable(int difference) {
        replayable += difference;
    }

    /** Acknowledgements that a closed session could not get confirmed are still replayed. */
    void remove(int number, SessionState session) {
        sessions.remove(number);
        session.replayLog.refs().forEach(control.replayLog::add);
        session.replayLog.clear();
        control.syncIfNeeded();
    }

    private void welcomed(Response.Welcome greeting) {
        Response.Welcome before = welcome;
        welcome = greeting;
        refusedLogin = null;
        up = true;
        links++;
        outbox.open();
        messageIds.startBlock(greeting.manager(), greeting.firstId());
        if (before != null) {
            resume(Resumption.of(greeting, before.manager().equals(greeting.manager())));
        }
    }

    private void resume(Resumption resumption) {
        List<MessageRef> acknowledged = new ArrayList<>();
        for (SessionState session : sessions.values()) {
            if (!resumption.sameManager()) {
                session.replayLog.clear(); // The same references name other messages there.
            }
            acknowledged.addAll(session.replayLog.refs());
        }
        outbox.add(new Request.Replay(acknowledged), 0, RequestOutbox.AT_ONCE);
        for (Outcome outcome : resumption.outcomes().values()) {
            if (!sessions.containsKey(outcome.session())) {
                outbox.command(outcome.session(), false, new SessionOperation.CloseSession(), 0, RequestOutbox.SOON);
            }
        }
        control.resume(resumption);
        reclaim(resumption);
        sessions.values().stream().filter(session -> session != control).forEach(session -> session.resume(resumption));
    }

    private void reclaim(Resumption resumption) {
        if (clientId != null) {
            control.submit(Call.Kind.ON_THIS_LINK, new SessionOperation.ClaimClientId(clientId))
                    .whenSettled(call -> {
                        if (call.failure() != null && up) {
                            report(call.failure());
                        }
                    });
        }
        if (resumption.forgotten()) {
            for (QueueName queue : temporaryQueues) {
                control.submit(
                        Call.Kind.CHANGE,
                        new QueueOperation.CreateQueue(
                                queue.toString(), QueueSettings.DEFAULT, QueueProperties.DEFAULT));
            }
        }
    }

    private void withSession(int number, Consumer<SessionState> action) {
        SessionState session = sessions.get(number);
        if (session != null) {
            action.accept(session);
        }
    }

    private void withConsumer(int sessionNumber, int consumer, Consumer<Subscription> action) {
        SessionState session = sessions.get(sessionNumber);
        Subscription subscription = session == null ? null : session.subscription(consumer);
        if (subscription != null) {
            action.accept(subscription);
        }
    }
}
