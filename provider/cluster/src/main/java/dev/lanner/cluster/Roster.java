package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.raft.Contacts;
import dev.lanner.cluster.raft.RaftNode;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.SnapshotSource;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.manager.store.Replication;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The leader's view of who belongs to the cluster, and its changes to that. Any thread may call it. */
final class Roster implements Replication {
    /** Fewer could not outlive the loss of one, but a member may be removed before its successor is added. */
    private static final int MEMBERS_MIN = 2;

    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");

    private final Voter self;
    private final RaftNode node;
    private final SnapshotSource snapshots;

    /** Those that may join although they are no members. They are forgotten when the leader changes. */
    private final SortedMap<String, Address> invited = new TreeMap<>();

    private final Map<String, Voter> applicants = new TreeMap<>();
    private CompletableFuture<?> change = CompletableFuture.completedFuture(null);

    /** @param founding the first list while the founder is alone, and otherwise an empty one */
    Roster(Voter self, RaftNode node, SnapshotSource snapshots, MemberList founding) {
        this.self = self;
        this.node = node;
        this.snapshots = snapshots;
        invited.putAll(founding.addresses());
    }

    /** With those that are invited. */
    synchronized MemberList members() {
        return new MemberList(invited).with(MemberList.of(node.voters()));
    }

    /** A server with a copy of the store asks to be a voter, again and again until it is one. False if it is no member. */
    synchronized boolean admit(Voter applicant) {
        if (!applicant.address().equals(members().addresses().get(applicant.name()))) {
            return false;
        }
        List<Voter> voters = new ArrayList<>(node.voters());
        if (voters.contains(applicant) || isBusy()) {
            return true;
        }
        applicants.put(applicant.name(), applicant);
        if (voters.size() > 1 || applicants.size() == members().size() - 1) {
            voters.removeIf(voter -> applicants.containsKey(voter.name()));
            voters.addAll(applicants.values());
            applicants.clear();
            changeTo(voters);
        }
        return true;
    }

    @Override
    public synchronized ClusterStatus status() {
        Map<String, Voter> voters = node.voters().stream().collect(Collectors.toMap(Voter::name, voter -> voter));
        Set<String> copying =
                snapshots.underWay().keySet().stream().map(Voter::nameIn).collect(Collectors.toSet());
        return new ClusterStatus(members().addresses().entrySet().stream()
                .map(member -> statusOf(member.getKey(), member.getValue(), voters.get(member.getKey()), copying))
                .toList());
    }

    private ClusterStatus.Member statusOf(String name, Address address, @Nullable Voter voter, Set<String> copying) {
        if (self.equals(voter)) {
            return new ClusterStatus.Member(name, address.toString(), ClusterStatus.State.LEADER, 0, "");
        }
        Contacts.Contact contact = node.contacts().of(voter == null ? "" : voter.id());
        long lag = Math.max(0, node.committed() - contact.index());
        // While the membership changes, the old majority is still needed, so no member may be taken for a safe one.
        if (contact.isFresh() && node.isSettled()) {
            return new ClusterStatus.Member(name, address.toString(), ClusterStatus.State.FOLLOWER, lag, "");
        } else if (voter == null || contact.isFresh() || copying.contains(name)) {
            return new ClusterStatus.Member(name, address.toString(), ClusterStatus.State.JOINING, lag, "");
        }
        String fault = contact.fault().isEmpty() ? "it does not answer" : contact.fault();
        return new ClusterStatus.Member(name, address.toString(), ClusterStatus.State.UNREACHABLE, lag, fault);
    }

    /** Asking twice does no harm, because a tool asks again when the leader has changed. */
    @Override
    public synchronized void begin(ClusterChange wanted) {
        switch (wanted.kind()) {
            case ADD -> invite(MemberList.parse(wanted.member()));
            case REMOVE -> remove(MemberList.nameOf(wanted.member()));
            case TRANSFER -> transfer(MemberList.nameOf(wanted.member()));
        }
    }

    private void invite(MemberList one) {
        if (one.size() != 1) {
            throw MemberList.invalid("Add one member at a time, as NAME=HOST:PORT");
        }
        if (!members().addresses().entrySet().containsAll(one.addresses().entrySet())) {
            invited.putAll(MemberList.parse(members() + "," + one).addresses());
        }
    }

    private void remove(String name) {
        Address unused = members().addressOf(name);
        List<Voter> rest = node.voters().stream()
                .filter(voter -> !voter.name().equals(name))
                .toList();
        long reached = rest.stream().filter(this::isReached).count();
        if (rest.size() == node.voters().size()) {
            invited.remove(name);
        } else if (name.equals(self.name())) {
            throw notAllowed("'%s' leads the cluster. Run 'lanner cluster transfer' first".formatted(name));
        } else if (rest.size() < MEMBERS_MIN) {
            throw notAllowed("a cluster has at least %d members. Add another first".formatted(MEMBERS_MIN));
        } else if (!MemberList.of(rest).isMajority(reached)) {
            throw notAllowed("only %d of the other %d members can be reached, so the cluster would stop"
                    .formatted(reached, rest.size()));
        } else if (!isBusy()) {
            invited.remove(name);
            changeTo(rest);
        }
    }

    private void transfer(String name) {
        Address unused = members().addressOf(name);
        Voter heir = node.voters().stream()
                .filter(voter -> voter.name().equals(name) && isReached(voter))
                .findFirst()
                .orElseThrow(() ->
                        notAllowed("'%s' does not follow the leader now. See 'lanner cluster status'".formatted(name)));
        if (!heir.equals(self) && !isBusy()) {
            // The pause lets the answer to this request go out first.
            change = CompletableFuture.supplyAsync(
                            () -> heir, CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS))
                    .thenCompose(node::transferTo);
        }
    }

    /** The follower that lags least, for a leader that is stopping. */
    Optional<Voter> heir() {
        return node.voters().stream()
                .filter(voter -> !voter.equals(self) && isReached(voter))
                .max(Comparator.comparingLong(
                        voter -> node.contacts().of(voter.id()).index()));
    }

    private boolean isReached(Voter voter) {
        return voter.equals(self) || node.contacts().of(voter.id()).isFresh();
    }

    private boolean isBusy() {
        return !change.isDone() || !node.isSettled();
    }

    /** On another thread, because Ratis takes its lock for this, and the engine must not wait. */
    private void changeTo(List<Voter> voters) {
        change = CompletableFuture.supplyAsync(() -> voters)
                .thenComposeAsync(node::changeVoters)
                .whenComplete((index, failure) -> {
                    if (failure == null) {
                        LOG.log(System.Logger.Level.INFO, "The cluster''s members are now {0}.", MemberList.of(voters));
                    }
                });
    }

    private static LannerException notAllowed(String cause) {
        return new LannerException(ErrorCode.NOT_ALLOWED, "The cluster was left as it is: " + cause + ".");
    }
}
