package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.faults.Jar;
import dev.lanner.faults.processes.ClusterFaults.Fault;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Rounds of every fault against a cluster at work. {@link ClusterStormIT} runs it in a network namespace of its own. */
final class ClusterStorm {
    private static final List<Flow> WITNESSES = List.of(Flow.PLAIN, Flow.XA, Flow.OUTBOUND, Flow.INBOUND);

    /** Three of Ratis's segments. */
    private static final long TRIMMED_BYTES_MAX = 24 << 20;

    private final Cluster cluster;
    private final ClusterFaults faults;
    private final Firewall firewall;
    private final List<Card> deck = new ArrayList<>();

    private record Card(String name, Fault fault) {}

    private interface Rule {
        void add(Member victim, Member other) throws Exception;
    }

    private ClusterStorm(Cluster cluster, ClusterFaults faults, Firewall firewall) {
        this.cluster = cluster;
        this.faults = faults;
        this.firewall = firewall;
        add(6, "kill the leader", faults::killLeader);
        add(1, "kill a follower", faults::killFollower);
        add(1, "kill the leader and the client", faults::killLeaderAndClient);
        add(1, "kill the leader and the peer", faults::killLeaderAndPeer);
        add(1, "kill all", leader -> faults.killAll());
        add(1, "kill two", leader -> faults.loseMajority());
        add(2, "kill during a copy", faults::killDuringCopy);
        add(1, "kill during a change of members", faults::killDuringMembershipChange);
        add(1, "restart in turn", faults::restartInTurn);
        add(2, "wipe the leader", faults::wipeLeader);
        add(1, "wipe a follower", leader -> faults.wipe(faults.followerOf(leader)));
        add(6, "pause the leader", faults::pauseLeader);
        add(4, "pause the leader briefly", faults::pauseBriefly);
        add(2, "pause a follower", leader -> faults.pauseBriefly(faults.followerOf(leader)));
        add(2, "transfer", leader -> faults.transferTo(faults.followerOf(leader)));
        addPartition(4, "leader cut from the members", true, firewall::cut);
        addPartition(2, "leader cut from everyone", true, (leader, other) -> {
            firewall.cut(leader, other);
            firewall.cutFromClients(leader);
        });
        addPartition(2, "leader's packets lost", true, firewall::dropPackets);
        addPartition(2, "packets to the leader lost", true, (leader, other) -> firewall.dropPackets(other, leader));
        addPartition(2, "leader's calls lost", true, firewall::dropCalls);
        addPartition(2, "follower cut off", false, firewall::cut);
        addPartition(2, "calls to a follower lost", false, (follower, other) -> firewall.dropCalls(other, follower));
        add(
                2,
                "one link cut",
                leader -> partition("one link cut", () -> firewall.cut(leader, faults.followerOf(leader))));
    }

    /** Takes a folder, the number of rounds, a seed, and whether a {@link LongAbsence} comes first and last. */
    public static void main(String[] arguments) throws Exception {
        var firewall = new Firewall();
        Path folder = Path.of(arguments[0]);
        var random = new Random(Long.parseLong(arguments[2]));
        var archive = new ClassArchive(folder, "founder");
        boolean longAbsence = Boolean.parseBoolean(arguments[3]);
        String compiler = longAbsence ? " -XX:TieredStopAtLevel=4" : ""; // Bulk over TLS is slow without it.
        UnaryOperator<String> jvmOptions =
                name -> (name.equals("a") ? archive.jvmOptions() : archive.borrowerOptions()) + compiler;
        List<String> hosts = List.of("127.0.0.2", "127.0.0.3", "127.0.0.4");
        try (var cluster = new Cluster(folder, hosts, jvmOptions)) {
            try (var rig = new Rig(folder, ClusterFaults.PACE, name -> Rig.QUICK_START, cluster);
                    var backlog = new Backlog(cluster, 3_000)) {
                var faults = new ClusterFaults(cluster, rig, backlog, random);
                rig.awaitProgress();
                archive.build(Jar.FILE);
                if (longAbsence) {
                    faults.round(leader -> LongAbsence.withinTheLog(faults.followerOf(leader), cluster), Flow.values());
                }
                var storm = new ClusterStorm(cluster, faults, firewall);
                storm.play(Integer.parseInt(arguments[1]), random, rig);
                if (longAbsence) {
                    faults.round(leader -> LongAbsence.beyondTheLog(faults.followerOf(leader), cluster), Flow.values());
                }
                storm.checkTrimming();
                backlog.drain();
                rig.finish();
                cluster.checkLogs();
            }
        }
    }

    private void play(int rounds, Random random, Rig rig) throws Exception {
        Map<String, Integer> played = new TreeMap<>();
        // Each kind comes once at first, so that a short run has them all.
        List<Card> cards = new ArrayList<>(deck.stream().distinct().toList());
        while (cards.size() < rounds) {
            Collections.shuffle(deck, random);
            cards.addAll(deck);
        }
        for (int round = 0; round < rounds; round++) {
            Card card = cards.get(round);
            System.out.printf("%tT round %d: %s%n", LocalTime.now(ZoneOffset.UTC), round + 1, card.name);
            faults.round(card.fault, WITNESSES.get(round % WITNESSES.size()));
            played.merge(card.name, 1, Integer::sum);
            if ((round + 1) % 25 == 0 || round + 1 == rounds) {
                rig.awaitProgress();
                System.out.printf("%s%n%s%n", rig.ledger, faults.outages);
            }
        }
        System.out.println("Rounds: " + played);
    }

    private void checkTrimming() {
        for (Member member : cluster.members) {
            await().atMost(Cluster.PATIENCE)
                    .untilAsserted(() -> assertThat(member.ratisLogBytes())
                            .as("bytes of Ratis's log at %s", member.name)
                            .isBetween(1L, TRIMMED_BYTES_MAX));
            System.out.printf("Ratis's log at %s has %d KiB.%n", member.name, member.ratisLogBytes() >> 10);
        }
    }

    private void add(int copies, String name, Fault fault) {
        deck.addAll(Collections.nCopies(copies, new Card(name, fault)));
    }

    private void addPartition(int copies, String name, boolean ofLeader, Rule rule) {
        add(copies, name, leader -> {
            Member victim = ofLeader ? leader : faults.followerOf(leader);
            partition(name, () -> {
                for (Member other : cluster.others(victim)) {
                    rule.add(victim, other);
                }
            });
        });
    }

    /** A majority is left, so a send has to be confirmed before the network heals. */
    private void partition(String name, Workers.Step cut) throws Exception {
        faults.outages.measure(name, cut);
        faults.waitUpTo(1_500);
        firewall.heal();
    }
}
