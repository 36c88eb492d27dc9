package dev.lanner.faults.processes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.ClusterChange;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.ClusterStatus.State;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.awaitility.core.ConditionFactory;

/** Three real servers that act as the shop. */
final class Cluster implements AutoCloseable {
    static final List<String> NAMES = List.of("a", "b", "c");
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Work goes on, so a follower is seldom quite level. */
    private static final int LAG_MAX = 20;

    final List<Member> members = new ArrayList<>();

    /** Launches the members, and does not wait for them. */
    Cluster(Path folder, List<String> hosts, UnaryOperator<String> jvmOptions) throws IOException {
        for (int i = 0; i < NAMES.size(); i++) {
            members.add(new Member(folder, NAMES.get(i), hosts.get(i)));
        }
        String list = members.stream().map(Member::entry).collect(joining(","));
        for (Member member : members) {
            member.configure(list, folder.resolve("cluster.pem"), jvmOptions.apply(member.name));
            member.launch();
        }
    }

    String address() {
        return members.stream().map(member -> "127.0.0.1:" + member.clientPort).collect(joining(",", "lanner://", ""));
    }

    String url() {
        return address() + "?createQueues=true";
    }

    List<Member> others(Member one) {
        return members.stream().filter(member -> !member.equals(one)).toList();
    }

    /** Waits until all three take part and none lags, and gives the leader. */
    Member awaitInStep() throws IOException {
        for (Member member : members) {
            member.awaitReady();
        }
        List<ClusterStatus.Member> status = patiently()
                .until(
                        this::status,
                        all -> all.size() == members.size()
                                && all.stream().allMatch(each -> each.state().takesPart() && each.lag() <= LAG_MAX));
        return members.stream()
                .filter(member -> stateOf(member, status) == State.LEADER)
                .findFirst()
                .orElseThrow();
    }

    /** Only asks for the change, which a new leader may forget. */
    void begin(ClusterChange.Kind kind, Member member) {
        var change = new ClusterChange(kind, kind == ClusterChange.Kind.ADD ? member.entry() : member.name);
        Rig.administer(url(), client -> client.admin().changeCluster(change));
    }

    /** Asks until the member has this state, or with null until it is gone. */
    void change(ClusterChange.Kind kind, Member member, State wanted) {
        patiently().untilAsserted(() -> {
            if (stateOf(member, status()) != wanted) {
                begin(kind, member);
            }
            assertThat(stateOf(member, status())).isEqualTo(wanted);
        });
    }

    /** Ends the members. */
    void checkLogs() throws IOException {
        close();
        for (Member member : members) {
            assertThat(member.pastLog())
                    .as("the log of %s", member.name)
                    .filteredOn(line -> line.matches(".*(SEVERE|OutOfMemoryError|Exception in thread).*"))
                    .isEmpty();
        }
    }

    @Override
    public void close() throws IOException {
        for (Member member : members) {
            member.kill();
        }
    }

    private List<ClusterStatus.Member> status() {
        List<ClusterStatus.Member> status = new ArrayList<>();
        Rig.administer(
                url(),
                client -> status.addAll(client.admin().machine().cluster().members()));
        return status;
    }

    private static State stateOf(Member member, List<ClusterStatus.Member> status) {
        return status.stream()
                .filter(each -> each.name().equals(member.name))
                .map(ClusterStatus.Member::state)
                .findFirst()
                .orElse(null);
    }

    private static ConditionFactory patiently() {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(150))
                .ignoreException(LannerException.class);
    }
}
