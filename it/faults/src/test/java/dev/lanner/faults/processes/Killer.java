package dev.lanner.faults.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.faults.Jar;
import dev.lanner.faults.ServerProcess;
import dev.lanner.faults.processes.WorkloadProcess.Pace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Kills the processes of one {@link Rig} at random moments, at work and as they start. H2 dies with the client. */
final class Killer {
    private final Random random;
    private final Map<String, Integer> kills;

    /** How long the last start of each took until work went on, so that kills can be spread over that time. */
    private long serverStartNanos = TimeUnit.SECONDS.toNanos(1);

    private long clientStartNanos = TimeUnit.SECONDS.toNanos(2);

    /** @param kills how many of each kind have been made, by this and any other */
    Killer(Random random, Map<String, Integer> kills) {
        this.random = random;
        this.kills = kills;
    }

    /** Goes on until there have been so many kills in all, and then checks the ledger. */
    void run(Path folder, int count) throws Exception {
        var pace = new Pace(Duration.ofMillis(200), Duration.ofMillis(700), Duration.ofSeconds(30));
        Map<String, ClassArchive> archives = new TreeMap<>();
        for (String name : List.of("hq", "shop", "client")) {
            archives.put(name, new ClassArchive(folder, name));
        }
        try (var rig = new Rig(folder, pace, name -> archives.get(name).jvmOptions())) {
            rig.awaitProgress();
            rig.client.kill(); // Its threads would starve the dumps on a busy machine.
            archives.get("hq").build(Jar.FILE);
            archives.get("shop").build(Jar.FILE);
            archives.get("client").build(WorkloadProcess.classPath(true));
            rig.client.launch();
            rig.awaitProgress();
            for (int round = 1; total() < count; round++) {
                pauseUpTo(TimeUnit.MILLISECONDS.toNanos(200));
                int choice = random.nextInt(20);
                if (choice < 3) {
                    killClient(rig, null);
                } else if (choice < 5) {
                    killClient(rig, rig.shop);
                } else if (choice < 8) {
                    killServer(rig, rig.hq, "hq", Flow.OUTBOUND);
                } else {
                    killServer(rig, rig.shop, "shop", random.nextBoolean() ? Flow.XA : Flow.PLAIN);
                }
                if (round % 25 == 0) {
                    rig.awaitProgress();
                    System.out.println(LocalTime.now(ZoneOffset.UTC) + " " + total() + " kills. " + folder.getFileName()
                            + ": " + rig.ledger);
                }
            }
            rig.awaitProgress();
            rig.finish();
        }
    }

    private void killServer(Rig rig, ServerProcess server, String name, Flow witness) throws Exception {
        kill(server, name + " at work");
        while (random.nextInt(5) < 2) {
            server.launch();
            pauseUpTo(serverStartNanos);
            kill(server, name + " starting");
        }
        long beginNanos = System.nanoTime();
        server.start();
        serverStartNanos = System.nanoTime() - beginNanos;
        rig.awaitProgress(witness);
    }

    private void killClient(Rig rig, ServerProcess server) throws Exception {
        if (server != null) {
            kill(server, "shop with the client");
        } else {
            rig.awaitProgress(Flow.AUTOMATIC); // It is back after any earlier kill, and has replayed what it had to.
        }
        kill(rig.client, "client at work");
        if (server != null) {
            rig.ledger.excuseRecentAutomaticRepeats();
            server.launch();
        }
        while (random.nextInt(3) == 0) {
            rig.client.launch();
            pauseUpTo(clientStartNanos);
            kill(rig.client, "client starting");
        }
        long beginNanos = System.nanoTime();
        rig.client.launch();
        rig.shop.awaitReady();
        rig.awaitProgress(Flow.XA);
        clientStartNanos = System.nanoTime() - beginNanos;
    }

    private void kill(ServerProcess server, String kind) throws IOException {
        assertThat(server.isAlive()).as(server.log()).isTrue();
        server.kill();
        assertThat(server.log()).doesNotContain("SEVERE");
        kills.merge(kind, 1, Integer::sum);
    }

    private void kill(WorkloadProcess client, String kind) {
        assertThat(client.isAlive()).isTrue();
        client.kill();
        kills.merge(kind, 1, Integer::sum);
    }

    /** Leans to the end, because a JVM spends its first moments on nothing of ours. */
    private void pauseUpTo(long nanos) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep((long) (nanos * Math.sqrt(random.nextDouble())));
    }

    private int total() {
        return kills.values().stream().mapToInt(Integer::intValue).sum();
    }
}
