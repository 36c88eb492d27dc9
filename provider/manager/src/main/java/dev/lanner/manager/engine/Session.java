package dev.lanner.manager.engine;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.base.Cost;
import dev.lanner.manager.engine.delivery.Claims;
import dev.lanner.manager.engine.delivery.Holder;
import dev.lanner.manager.engine.delivery.Holdings;
import dev.lanner.manager.engine.delivery.Outlet;
import dev.lanner.manager.engine.delivery.ResponseStream;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.transaction.Participant;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** One session on one link: runs its commands in order, and answers them once what they did is durable. */
final class Session implements Holder {
    private static final int CLIENT_ID_LENGTH_MAX = 1024;

    private final SessionLog log;
    private final Client client;
    private final Connection connection;
    private final Services services;
    private final ResponseStream replies;
    private final Holdings holdings;
    private final Participant participant;
    private final Uses uses;
    private final Sending sending;
    private final Receiving receiving;
    private final Reading reading;
    private final Administration administration;
    private long lastNumber;

    // The parts are given this session only to call it later.
    @SuppressWarnings("NullAway")
    Session(SessionLog log, Client client, Connection connection, Services services) {
        this.log = log;
        this.client = client;
        this.connection = connection;
        this.services = services;
        lastNumber = log.outcome().applied();
        replies = connection.outlet().replies();
        holdings = new Holdings(services.queues().fates());
        participant = connection.party().add(connection.permit(), holdings, this::recallAll);
        uses = new Uses(connection.lookup());
        sending = new Sending(log, holdings, participant, uses, connection.allowance(), services);
        receiving = new Receiving(this, participant, log, uses, connection, services);
        reading = new Reading(this, participant, receiving, connection, services);
        administration = new Administration(log, client, connection, services);
        connection.allowance().take(Cost.SESSION, 1);
    }

    void run(Request.Command command) {
        long number = command.number();
        if (number <= lastNumber) {
            throw Decoder.malformed("command " + number + " follows command " + lastNumber);
        }
        lastNumber = number;
        try {
            Operation operation = command.operation();
            if (!reading.ask(operation, number)) {
                long value = operation instanceof BranchOperation.StepBranch step
                        ? take(step, number, command.confirm())
                        : act(operation, number);
                if (command.confirm()) {
                    replies.send(new Response.Done(number(), number, value), log.position());
                }
            }
        } catch (LannerException e) {
            if (e.code() == ErrorCode.MALFORMED) {
                throw e;
            }
            if (keepsOutcome(command.operation())) {
                log.refused(number, e.code());
            }
            replies.send(
                    new Response.Refused(number(), number, e.code(), e.getMessage()),
                    services.recorder().position());
        }
    }

    /** Carries out an operation that is answered by {@link Response.Done}, and returns that answer's value. */
    private long act(Operation operation, long number) {
        if (operation instanceof SessionOperation.Send send) {
            sending.send(send, number);
        } else if (operation instanceof ConsumerOperation.Notice notice) {
            receiving.notice(notice);
        } else if (operation instanceof SessionOperation.Commit commit) {
            sending.commit(commit, number);
        } else if (operation instanceof SessionOperation.SendPart part) {
            sending.addPart(part);
        } else if (operation instanceof SessionOperation.Rollback) {
            sending.rollBack();
        } else if (operation instanceof SessionOperation.Open open) {
            return sending.open(open);
        } else if (operation instanceof ConsumerOperation.Subscribe subscribe) {
            receiving.subscribe(subscribe);
        } else if (operation instanceof MessageOperation.Poison poison) {
            receiving.poison(poison.message(), number);
        } else if (operation instanceof MessageOperation.RejectAtCommit reject) {
            receiving.rejectAtCommit(reject.message());
        } else if (operation instanceof MessageOperation.MoveAtCommit move) {
            receiving.moveAtCommit(move);
        } else if (operation instanceof MessageOperation.Adopt adopt) {
            adopt(adopt);
        } else if (operation instanceof MessageOperation.CheckMove move) {
            uses.checkMove(receiving.source(move.source(), Right.RECEIVE), move.target());
        } else if (operation instanceof MessageOperation.IsLocked asked) {
            return receiving.source(asked.queue(), Right.PEEK).isHeld(asked.lookupId()) ? 1 : 0;
        } else if (operation instanceof ManagerOperation.EndBackup) {
            services.backups().end(this, "its client gave up");
        } else if (operation instanceof SessionOperation.Sync) {
            sync();
        } else if (operation instanceof SessionOperation.RefusalsSeen seen) {
            log.refusalsSeen(seen.through());
        } else if (operation instanceof SessionOperation.GrantIds) {
            long first = services.world().counters().grantMessageIds();
            log.dependOn(services.world().counters().reservedAt());
            return first;
        } else if (operation instanceof SessionOperation.ClaimClientId claim) {
            claimClientId(claim.clientId());
        } else if (operation instanceof SessionOperation.CloseSession) {
            client.closeSession(number());
        } else if (operation instanceof SessionOperation.Goodbye) {
            boolean deletesQueues = !client.temporaryQueues().isEmpty();
            client.leave();
            log.dependOn(deletesQueues ? services.recorder().position() : 0);
        } else {
            return administration.change(operation, number);
        }
        return 0;
    }

    private static boolean keepsOutcome(Operation operation) {
        return operation instanceof Operation.Change
                || (operation instanceof BranchOperation.StepBranch step
                        && step.step().commits());
    }

    private long take(BranchOperation.StepBranch step, long number, boolean awaited) {
        long value = services.branches().take(step, awaited, participant, () -> log.applied(number, 0));
        if (step.step() == BranchStep.COMMIT_ONE_PHASE) {
            log.appliedInMemory(number); // For a branch that had no work.
        }
        if (step.step().concludes()) {
            log.dependOn(services.recorder().position());
        }
        return value;
    }

    private void adopt(MessageOperation.Adopt adopt) {
        Session other = client.session(adopt.session());
        if (other == null || !holdings.adopt(other.holdings, Set.copyOf(adopt.messages()), adopt.unseen())) {
            throw Receiving.notHeld();
        }
    }

    private void recallAll() {
        receiving.recallAll();
    }

    private void claimClientId(String name) {
        if (name.length() > CLIENT_ID_LENGTH_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A client id may have %d characters, but this one has %d."
                            .formatted(CLIENT_ID_LENGTH_MAX, name.length()));
        }
        client.claimJmsClientId(name);
    }

    void close() {
        connection.allowance().take(Cost.SESSION, -1);
        services.backups().end(this, "its session was closed");
        reading.close();
        receiving.close();
        participant.close();
        sending.rollBack();
        receiving.lowerMarks();
        sync();
    }

    private void sync() {
        log.dependOnAcknowledgements();
        log.dependOn(client.replayedAt());
    }

    /** The link is gone. The action is told of each queue on which the client may replay acknowledgements. */
    void orphan(boolean mayHaveCrashed, Claims claims, java.util.function.Consumer<Queue> mayReplay) {
        reading.close();
        connection.allowance().take(Cost.SESSION, -1);
        services.backups().end(this, "its link was lost");
        receiving.orphan(mayHaveCrashed, claims, mayReplay);
        holdings.orphanAll(mayHaveCrashed);
        participant.linkLost(mayHaveCrashed);
        sending.rollBack();
    }

    Stream<ConsumerStatus> consumersOf(Queue queue) {
        return receiving.statusOn(queue);
    }

    void applyRights() {
        receiving.applyRights();
    }

    @Override
    public UUID client() {
        return client.id();
    }

    @Override
    public int number() {
        return log.session();
    }

    @Override
    public Outlet outlet() {
        return connection.outlet();
    }

    @Override
    public Holdings holdings() {
        return holdings;
    }

    @Override
    public long mayReplayOn(Queue queue) {
        return log.mayReplayOn(queue);
    }

    @Override
    public void dismiss(LannerException cause) {
        connection.dismiss(cause);
    }
}
