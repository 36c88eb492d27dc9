package dev.lanner.manager.engine;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.base.Counters;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Room;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.delivery.Claims;
import dev.lanner.manager.engine.queue.Queue;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What outlasts a link: the outcomes of a client's commands, and its temporary queues. */
final class Client {
    private static final int SESSIONS_MAX = 10_000;
    private static final int REFUSED_SESSIONS_MAX = 100;

    /** A client needs this one to leave, so it is never refused. */
    private static final int CONTROL_SESSION = 0;

    private static final long KEEP_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final long REPLAY_WAIT_MILLIS = 2_000;

    private final UUID id;

    /** A hello with a ticket below this may come from before the client was last forgotten. */
    private final long knownFrom;

    private final Clients clients;
    private final Services services;
    private final Map<Integer, SessionLog> logs = new LinkedHashMap<>();
    private final Map<Integer, Session> sessions = new LinkedHashMap<>();
    private final Set<Queue> temporaryQueues = new LinkedHashSet<>();
    private final Set<Queue> awaitingReplay = new LinkedHashSet<>();

    /** Sessions for which there was no room. They stay refused on this link, or a command could pass a refused one. */
    private final Map<Integer, LannerException> refusedSessions = new HashMap<>();

    private final Claims claims;
    private final Time.Alarm replayDeadline;
    private final Time.Alarm returnDeadline;
    private @Nullable Connection connection;
    private long replayedAt;

    // The alarms call this client only later.
    @SuppressWarnings("NullAway")
    Client(UUID id, long knownFrom, Clients clients, Services services) {
        this.id = id;
        this.knownFrom = knownFrom;
        this.clients = clients;
        this.services = services;
        claims = new Claims(services.queues().fates());
        replayDeadline = services.world().time().alarm(this::giveUpOnReplay);
        returnDeadline = services.world().time().alarm(this::giveUp);
    }

    void restoreSession(Item.Saved saved, boolean sameProcess) {
        SessionLog log = SessionLog.restore(id, saved, services);
        logs.put(log.session(), log);
        if (sameProcess || !log.isInProcess()) {
            log.replayQueues().forEach(this::awaitReplayOn);
        }
    }

    void welcome(Connection link, long ticket) {
        connection = link;
        returnDeadline.cancel();
        Counters counters = services.world().counters();
        var welcome = new Response.Welcome(
                services.world().identity().id(),
                link.permit().stamp(),
                counters.grantMessageIds(),
                services.options().messageBytesMax(),
                counters.grantedInThisRun(ticket),
                ticket != 0 && ticket < knownFrom,
                logs.values().stream().map(SessionLog::outcome).toList());
        link.outlet().stream()
                .send(
                        welcome,
                        ticket == 0
                                ? counters.reservedAt()
                                : services.recorder().position());
    }

    void run(Request.Command command, Connection link) {
        int number = command.session();
        Session session = sessions.get(number);
        if (session != null) {
            session.run(command);
            return;
        }
        LannerException refusal = null;
        if (command.operation() instanceof SessionOperation.CloseSession) {
            refusedSessions.remove(number);
        } else if (number != CONTROL_SESSION && !logs.containsKey(number)) {
            refusal = refusedSessions.computeIfAbsent(number, key -> refusalOfSession(link));
        }
        if (refusal == null) {
            open(number, link).run(command);
        } else if (refusedSessions.size() > REFUSED_SESSIONS_MAX) {
            throw refusal;
        } else {
            link.outlet().send(new Response.Refused(number, command.number(), refusal.code(), refusal.getMessage()));
        }
    }

    /** Null unless it has run a command on this link. */
    @Nullable
    Session session(int number) {
        return sessions.get(number);
    }

    private @Nullable LannerException refusalOfSession(Connection link) {
        String outcome = "The session cannot be used, and did nothing";
        if (logs.size() >= SESSIONS_MAX) {
            return new LannerException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: a connection may have %d. Close it, and those that are not in use."
                            .formatted(outcome, SESSIONS_MAX));
        }
        Room room = services.world().room();
        return room.isLeft(link.allowance().isModest()) ? null : room.full(ErrorCode.LIMIT_EXCEEDED, outcome);
    }

    private Session open(int number, Connection link) {
        SessionLog log = logs.computeIfAbsent(number, key -> new SessionLog(id, number, link.isInProcess(), services));
        var session = new Session(log, this, link, services);
        sessions.put(number, session);
        return session;
    }

    void closeSession(int number) {
        Session session = sessions.remove(number);
        if (session != null) {
            session.close();
        }
        SessionLog log = logs.remove(number);
        if (log != null) {
            log.delete();
        }
    }

    /** Closes every session and deletes the temporary queues. */
    void leave() {
        List.copyOf(logs.keySet()).forEach(this::closeSession);
        for (Queue queue : temporaryQueues) {
            services.topics().delete(queue);
            services.recorder().closeIfLarge();
        }
        temporaryQueues.clear();
        clients.releaseJmsClientId(this);
    }

    void claimJmsClientId(String name) {
        clients.claimJmsClientId(name, this);
    }

    void closeOlderLink() {
        if (connection != null) {
            connection.close("The client has connected again.", false);
        }
    }

    void linkClosed(boolean mayHaveCrashed) {
        connection = null;
        clients.releaseJmsClientId(this);
        sessions.values().forEach(session -> session.orphan(mayHaveCrashed, claims, this::awaitReplayOn));
        sessions.clear();
        refusedSessions.clear();
        awaitReturn();
    }

    void awaitReturn() {
        if (logs.isEmpty() && temporaryQueues.isEmpty()) {
            clients.forget(id);
        } else {
            returnDeadline.ringBy(services.world().time().after(KEEP_MILLIS));
        }
    }

    void beginReplay() {
        claims.putBack();
    }

    void replayed() {
        replayDeadline.cancel();
        awaitingReplay.forEach(queue -> queue.awaitClient(-1));
        awaitingReplay.clear();
        replayedAt = services.recorder().position();
    }

    /** The position from which the last replay is durable. */
    long replayedAt() {
        return replayedAt;
    }

    Stream<Session> sessions() {
        return sessions.values().stream();
    }

    void applyRights() {
        sessions.values().forEach(Session::applyRights);
    }

    UUID id() {
        return id;
    }

    Set<Queue> temporaryQueues() {
        return temporaryQueues;
    }

    private void awaitReplayOn(Queue queue) {
        if (awaitingReplay.add(queue)) {
            queue.awaitClient(1);
            replayDeadline.ringBy(services.world().time().after(REPLAY_WAIT_MILLIS));
        }
    }

    private void giveUpOnReplay() {
        claims.countAsReceived();
        replayed();
        if (connection == null) {
            logs.values().forEach(SessionLog::forgetReplayQueues); // So that the next start does not wait again.
        }
    }

    private void giveUp() {
        services.world().counters().clientForgotten();
        leave();
        clients.forget(id);
    }
}
