package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The threads that serve connections. Only a test that runs alone can tell whose they are. */
record ClientThreads(Set<Thread> before) {
    private static final List<String> NAMES = List.of(
            "lanner-keeper", "lanner-reader", "lanner-listener", "lanner-completions", "lanner-exception-listener");

    static ClientThreads now() {
        return new ClientThreads(running());
    }

    void awaitNoNewOnes() {
        await().untilAsserted(() -> assertThat(running())
                .filteredOn(thread -> !before.contains(thread))
                .isEmpty());
    }

    private static Set<Thread> running() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> NAMES.contains(thread.getName()))
                .collect(Collectors.toSet());
    }
}
