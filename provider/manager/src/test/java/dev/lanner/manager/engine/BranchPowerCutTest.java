package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Response;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded runs of coordinators that send and receive in two phases while links and the power fail. Each logs its
 * decision before it commits, and recovers as a real one does. The queue must end as the decisions say.
 */
class BranchPowerCutTest {
    private Random random;
    private Rig rig;
    private final List<Coordinator> coordinators = new ArrayList<>();
    private final Set<String> expected = new HashSet<>();
    private final Map<Integer, Boolean> decisions = new LinkedHashMap<>();

    /** Branches whose prepare was confirmed, and that nobody has tried to finish. */
    private final Set<Integer> mustBeInDoubt = new HashSet<>();

    private int letters;
    private int branches;

    static IntStream seeds() {
        return PowerCutTest.seeds();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theQueueEndsAsTheCoordinatorsDecided(int seed) {
        random = new Random(seed);
        rig = new Rig(seed, 32 * 1024);
        rig.client().create("q", new QueueSettings(0, 1000, 0, 0, false));
        IntStream.range(0, 4).forEach(n -> coordinators.add(new Coordinator()));
        for (int life = 0; life < 6; life++) {
            rig.disk.cutPowerAtCall(1 + random.nextInt(400));
            try {
                IntStream.range(0, 2500).forEach(n -> step());
            } catch (LannerException e) {
                assertThat(e.code()).as(e.toString()).isEqualTo(ErrorCode.STORE_FAILED);
            }
            rig.crashAndRestart();
            coordinators.forEach(Coordinator::resume);
            if (life % 2 == 1) {
                recoverAndAudit();
            }
        }
        assertThat(decisions).containsValue(true);
    }

    private void step() {
        switch (random.nextInt(12)) {
            case 0 -> rig.flush();
            case 1 -> rig.work();
            case 2 -> rig.answerOneRead();
            case 3, 4 -> rig.engine.endTurn();
            case 5 -> {
                if (random.nextInt(20) == 0) {
                    rig.tick();
                }
            }
            default -> coordinators.get(random.nextInt(coordinators.size())).step();
        }
    }

    private void recoverAndAudit() {
        var auditor = rig.client();
        List<BranchId> inDoubt =
                auditor.branches().stream().map(BranchStatus::id).toList();
        assertThat(inDoubt)
                .containsAll(mustBeInDoubt.stream().map(WireClient::branchId).toList());
        mustBeInDoubt.clear();
        for (int branch = 1; branch <= branches; branch++) {
            if (inDoubt.contains(WireClient.branchId(branch))) {
                auditor.take(branch, decisions.getOrDefault(branch, false) ? BranchStep.COMMIT : BranchStep.ROLLBACK);
            }
        }
        assertThat(auditor.branches()).isEmpty();
        assertThat(auditor.texts("q")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(auditor.status("q").messages()).isEqualTo(expected.size());
        assertThat(auditor.status("q").held()).isZero();
    }

    private final class Coordinator {
        final WireClient client = rig.client();
        final List<String> sent = new ArrayList<>();
        final List<String> received = new ArrayList<>();
        WireClient.Reader reader = client.reader("q");
        int branch;
        long prepare;

        void step() {
            if (reader.recalled) {
                reader.giveBack();
            }
            if (random.nextInt(150) == 0) {
                client.connection.lost();
                resume();
            } else if (branch == 0) {
                branch = ++branches;
                client.post(BranchStep.START, branch, false);
            } else if (prepare == 0) {
                work();
            } else if (client.answers.containsKey(prepare)) {
                decide((Response.Done) client.answers.remove(prepare));
            }
        }

        private void work() {
            int choice = random.nextInt(8);
            if (choice == 0) {
                client.post(BranchStep.END, branch, false);
                prepare = client.post(BranchStep.PREPARE, branch, true);
            } else if (choice < 3) {
                Letter letter = Letter.of(letters++).priority(random.nextInt(3)).sized(random.nextInt(3000));
                sent.add(letter.text);
                client.post("q", letter, true);
            } else if (reader.buffer.isEmpty()) {
                reader.ask(Need.WAITING, random.nextInt(4));
            } else {
                received.add(Letter.textOf(reader.take()));
            }
        }

        /** Some branches are left for recovery to finish. */
        private void decide(Response.Done vote) {
            assertThat(vote.value() == 0).isEqualTo(sent.isEmpty() && received.isEmpty());
            boolean commit = random.nextInt(4) > 0;
            if (vote.value() != 0) {
                decisions.put(branch, commit);
                if (commit) {
                    expected.addAll(sent);
                    received.forEach(text -> assertThat(expected.remove(text))
                            .as("%s consumed once", text)
                            .isTrue());
                }
                if (random.nextInt(8) == 0) {
                    mustBeInDoubt.add(branch);
                } else {
                    client.post(commit ? BranchStep.COMMIT : BranchStep.ROLLBACK, branch, true);
                }
            }
            startAfresh();
        }

        void resume() {
            client.reconnect();
            reader = client.reader("q");
            startAfresh();
        }

        private void startAfresh() {
            branch = 0;
            prepare = 0;
            sent.clear();
            received.clear();
        }
    }
}
