package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.Bookmark;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.manager.driver.Worker;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets this server into its cluster and keeps it there: founds or joins, copies the store, and asks to be a voter. All of
 * that waits for other members, so it has a thread of its own.
 */
final class Enrolment {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final MemberOptions options;
    private final MemberFolder folder;
    private final Calls calls;
    private final Member member;
    private final Worker thread = new Worker("lanner-enrolment", this::guardedStep);
    private volatile String trouble = "it is starting";
    private volatile boolean stopped;

    /** The rest of the member. */
    interface Member {
        @Nullable
        Seat seat();

        String machineName();

        /** Asks for the seat to be taken again, from what is now in the folder. */
        void reopen();

        boolean isReopening();

        void refused(LannerException cause);
    }

    Enrolment(MemberOptions options, MemberFolder folder, Calls calls, Member member) {
        this.options = options;
        this.folder = folder;
        this.calls = calls;
        this.member = member;
    }

    /** Throws if the folder or the list does not fit what the other members say now. */
    void check() throws IOException {
        MemberFile own = folder.file();
        RollCall roll = RollCall.of(others(), calls);
        if (own == null) {
            Formation.Move unused = Formation.ofNewcomer(greeting(), roll);
        } else {
            Formation.checkStart(options, own, roll);
            folder.save(own.startedWith(options.members()));
        }
    }

    void start() {
        thread.start();
    }

    /** The calls must be closed next, which ends one that is under way. */
    void beginToStop() {
        stopped = true;
    }

    void awaitStop() {
        thread.stop();
    }

    /** Why this member does not serve, while it knows of no leader or is founding. */
    String trouble() {
        return trouble;
    }

    /** Whether this member has begun a cluster, and has yet to take the others in. */
    boolean isFounding() {
        MemberFile own = folder.file();
        return own != null && own.standing() == MemberFile.Standing.FOUNDING;
    }

    /** Says why this member does not serve, to clients and once to the log. */
    void note(String cause) {
        if (!cause.equals(trouble)) {
            trouble = cause;
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Member '%s' does not serve now: %s.".formatted(options.name(), cause));
        }
    }

    Greeting greeting() {
        MemberFile own = folder.file();
        if (own == null) {
            return new Greeting(
                    options.name(), null, folder.hasStore(), false, Bookmark.NO_INDEX, "", options.members());
        }
        Seat seat = member.seat();
        Leadership leadership = seat == null ? null : seat.leadership();
        return new Greeting(
                options.name(),
                own.cluster(),
                true,
                leadership != null,
                seat == null ? Bookmark.NO_INDEX : seat.applied(),
                own.machineName(),
                leadership == null ? own.known() : leadership.roster.members());
    }

    private long guardedStep() {
        try {
            return stopped ? Worker.UNTIL_WOKEN : member.isReopening() ? STEP_NANOS : step();
        } catch (IOException | RuntimeException | Error failure) { // The heap may be short.
            if (failure instanceof LannerException refusal && refusal.code() == ErrorCode.MEMBER_REFUSED) {
                stopped = true;
                member.refused(refusal);
            } else if (!stopped) {
                note("it has met a fault, and tries again (%s)".formatted(failure.getMessage()));
            }
            return RETRY_NANOS;
        }
    }

    private long step() throws IOException {
        MemberFile own = folder.file();
        Seat seat = member.seat();
        if (own == null) {
            return enter(Formation.ofNewcomer(greeting(), RollCall.of(others(), calls)));
        } else if (!folder.hasStore()) {
            copyStore(own, findFellows(own).stream().filter(Greeting::leads));
        } else if (seat != null && seat.takeCopyRequest()) {
            // The leader itself cannot begin to lead while it needs this member for its majority.
            copyStore(own, findFellows(own).stream().filter(fellow -> fellow.applied() > seat.applied()));
        } else if (seat != null) {
            keepPlace(own, seat);
        }
        return STEP_NANOS;
    }

    private long enter(Formation.Move move) throws IOException {
        if (move instanceof Formation.Wait wait) {
            note(wait.cause());
            return STEP_NANOS;
        }
        String id = Voter.fresh(options.name(), options.address()).id();
        MemberList members = options.members();
        if (move instanceof Formation.Join join) {
            Greeting leader = join.leader();
            folder.save(new MemberFile(
                    Objects.requireNonNull(leader.cluster()),
                    id,
                    MemberFile.Standing.JOINING,
                    leader.machineName(),
                    members,
                    members));
        } else {
            Replica.found(new FileDisk(folder.data), StoreOptions.DEFAULT);
            folder.save(new MemberFile(
                    UUID.randomUUID(), id, MemberFile.Standing.FOUNDING, member.machineName(), members, members));
            member.reopen();
        }
        return 0;
    }

    private void copyStore(MemberFile own, Stream<Greeting> sources) throws IOException {
        Greeting source = sources.max(Comparator.comparing(Greeting::leads).thenComparingLong(Greeting::applied))
                .orElse(null);
        if (source != null) {
            trouble = "it is copying the store";
            StoreCopy.pull(source.address(), own, calls, folder.incoming, folder.log(own));
            member.reopen();
        }
    }

    private void keepPlace(MemberFile own, Seat seat) throws IOException {
        List<Voter> voters = seat.node.voters();
        boolean votes = voters.contains(seat.self);
        if (votes && voters.size() > 1 && seat.node.isSettled()) {
            folder.save(own.votingAmong(MemberList.of(voters)));
        }
        if (votes && seat.node.leader() != null) {
            if (isFounding()) {
                noteWhoIsMissing();
                return;
            }
            trouble = "the cluster has no leader, and can elect one only if a majority of its members reach each other";
            return;
        }
        List<Greeting> fellows = findFellows(own);
        Greeting leader = fellows.stream().filter(Greeting::leads).findFirst().orElse(null);
        if (leader != null) {
            askToVote(own, seat.self, leader.address());
            return;
        }
        // A member that has missed a change would refuse its vote to those that it does not know.
        for (Greeting fellow : fellows) {
            if (fellow.applied() != Bookmark.NO_INDEX
                    && seat.node.stageIfNewer(calls.call(
                            fellow.address(), Ask.MEMBERSHIP, own.request().toBytes()))) {
                member.reopen();
                return;
            }
        }
    }

    private void noteWhoIsMissing() {
        RollCall roll = RollCall.of(others(), calls);
        if (roll.silences().isEmpty()) {
            trouble = "it is founding the cluster";
        } else {
            note(Formation.needsEveryMember(roll));
        }
    }

    private void askToVote(MemberFile own, Voter self, Address leader) throws IOException {
        Encoder request = own.request();
        self.write(request);
        if (new Decoder(calls.call(leader, Ask.ADMISSION, request.toBytes())).bool()) {
            trouble = "it is waiting for the leader to take it in";
            return;
        } else if (own.standing() == MemberFile.Standing.VOTING) {
            throw Formation.refusal(
                    "The member '%s' has been removed from its cluster. To bring it back, add it again with an empty folder"
                            .formatted(options.name()));
        }
        note(Formation.notYetMember(options.name(), options.address()));
    }

    /** The members of this cluster that answer, with those that were added while this one was away. */
    private List<Greeting> findFellows(MemberFile own) {
        MemberList known = own.known();
        MemberList asked = known.with(options.members()).without(options.name());
        RollCall roll = RollCall.of(asked, calls);
        MemberList heardOf = roll.fellowsOf(own).stream()
                .map(Greeting::members)
                .reduce(asked, MemberList::with)
                .without(options.name());
        if (!heardOf.equals(asked)) {
            roll = RollCall.of(heardOf, calls);
        }
        Formation.checkCompany(options, own, roll);
        int reached = 1 + roll.greetings().size();
        if (!known.isMajority(reached)) {
            note("the cluster has no majority, since it reaches %d of the %d members (%s)"
                    .formatted(reached, known.size(), roll.describeSilences()));
        }
        return roll.fellowsOf(own);
    }

    private MemberList others() {
        return options.members().without(options.name());
    }
}
