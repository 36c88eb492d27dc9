package dev.lanner.faults.processes;

import static dev.lanner.core.wire.ClusterChange.Kind.ADD;
import static dev.lanner.core.wire.ClusterChange.Kind.REMOVE;
import static dev.lanner.core.wire.ClusterChange.Kind.TRANSFER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.wire.ClusterStatus.State;
import dev.lanner.faults.processes.WorkloadProcess.Pace;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** What can befall a cluster's processes and disks. Each fault starts from a cluster in step, and undoes its harm. */
final class ClusterFaults {
    static final Pace PACE = new Pace(Duration.ofMillis(500), Duration.ofMillis(700), Duration.ofSeconds(30));

    private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(3);

    final Outages outages;

    private final Cluster cluster;
    private final Rig rig;
    private final Backlog backlog;
    private final Random random;

    interface Fault {
        void strike(Member leader) throws Exception;
    }

    ClusterFaults(Cluster cluster, Rig rig, Backlog backlog, Random random) {
        this.cluster = cluster;
        this.rig = rig;
        this.backlog = backlog;
        this.random = random;
        outages = new Outages(backlog);
    }

    /** Returns when the cluster is in step again, and a message has gone through each of these flows. */
    void round(Fault fault, Flow... witnesses) throws Exception {
        fault.strike(cluster.awaitInStep());
        cluster.awaitInStep();
        backlog.send();
        rig.awaitProgress(witnesses);
    }

    void killLeader(Member leader) throws Exception {
        outages.measure("leader killed", leader::kill);
        leader.launch();
    }

    void killFollower(Member leader) throws Exception {
        Member follower = followerOf(leader);
        outages.measure("follower killed", follower::kill);
        follower.launch();
    }

    /** Narayana has to recover its branches from the next leader. */
    void killLeaderAndClient(Member leader) throws Exception {
        leader.kill();
        rig.client.kill();
        rig.ledger.excuseRecentAutomaticRepeats();
        rig.client.launch();
        leader.launch();
        rig.awaitProgress(Flow.XA);
    }

    void killLeaderAndPeer(Member leader) throws Exception {
        leader.kill();
        rig.hq.kill();
        leader.launch();
        rig.hq.start();
    }

    void killAll() throws Exception {
        for (Member member : cluster.members) {
            member.pause(); // So that none outlives another by the time that a kill takes.
        }
        cluster.close();
        for (Member member : cluster.members) {
            member.launch();
        }
    }

    /** It wakes in the belief that it still leads. */
    void pauseLeader(Member leader) throws Exception {
        outages.measure("leader paused", leader::pause);
        waitUpTo(500);
        leader.resume();
    }

    /** About as long as the others wait before an election. */
    void pauseBriefly(Member member) throws Exception {
        member.pause();
        waitUpTo(1_500);
        member.resume();
    }

    void wipeLeader(Member leader) throws Exception {
        outages.measure("leader killed", leader::kill);
        wipe(leader);
    }

    void wipe(Member member) throws IOException {
        member.wipe();
        member.launch();
        member.awaitCopying();
    }

    /** The kill lands in the copy, or in the change of voters that follows it. */
    void killDuringCopy(Member leader) throws Exception {
        Member copier = followerOf(leader);
        wipe(copier);
        waitUpTo(random.nextBoolean() ? 300 : 2_000);
        restart(random.nextBoolean() ? leader : copier);
    }

    /** Removes a follower and adds it again, with the leader killed in one of the two changes. */
    void killDuringMembershipChange(Member leader) throws Exception {
        Member leaver = followerOf(leader);
        boolean inRemoval = random.nextBoolean();
        cluster.begin(REMOVE, leaver);
        if (inRemoval) {
            waitUpTo(30);
            restart(leader);
        }
        cluster.change(REMOVE, leaver, null);
        backlog.send();
        leaver.wipe();
        leaver.launch();
        cluster.change(ADD, leaver, State.JOINING);
        if (!inRemoval) {
            leaver.awaitCopying();
            waitUpTo(1_500);
            restart(leader);
        }
        cluster.change(ADD, leaver, State.FOLLOWER);
    }

    void transferTo(Member heir) {
        cluster.change(TRANSFER, heir, State.LEADER);
    }

    void restartInTurn(Member leader) throws Exception {
        for (Member member : cluster.others(leader)) {
            member.stopCleanly();
            member.launch();
            cluster.awaitInStep();
        }
        outages.measure("leader stopped cleanly", leader::stopCleanly);
        leader.launch();
    }

    /** The one that is left may be the leader. A send fails within its timeout and a search for the leader. */
    void loseMajority() throws Exception {
        List<Member> lost = cluster.others(anyMember());
        try (var factory = new LannerConnectionFactory(cluster.url() + "&timeout=" + SHORT_TIMEOUT.toSeconds() + "s");
                JMSContext context = factory.createContext()) {
            Runnable send = () -> context.createProducer().send(context.createTopic("unheard"), "anyone?");
            send.run();
            for (Member member : lost) {
                member.kill();
            }
            await().atMost(Cluster.PATIENCE).untilAsserted(() -> {
                long beginNanos = System.nanoTime();
                JMSRuntimeException failure = catchThrowableOfType(JMSRuntimeException.class, send::run);
                Duration taken = Duration.ofNanos(System.nanoTime() - beginNanos);
                System.out.printf("Without a majority, after %d ms: %s%n", taken.toMillis(), failure);
                if (failure == null || taken.compareTo(SHORT_TIMEOUT.multipliedBy(3)) > 0) {
                    throw new IllegalStateException("A send without a majority took " + taken, failure);
                }
                assertThat(failure).hasMessageContaining("no majority");
            });
            for (Member member : lost) {
                member.launch();
            }
        }
    }

    Member followerOf(Member leader) {
        return cluster.others(leader).get(random.nextInt(2));
    }

    Member anyMember() {
        return cluster.members.get(random.nextInt(cluster.members.size()));
    }

    /** Chooses the moment of a fault, so there is no condition to wait on. */
    void waitUpTo(int millis) throws InterruptedException {
        TimeUnit.MILLISECONDS.sleep(random.nextInt(millis));
    }

    private static void restart(Member member) throws IOException {
        member.kill();
        member.launch();
    }
}
