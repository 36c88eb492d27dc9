package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins that come from the environment and from mounted files. */
class ContainerIT {
    private static final String PASSWORD = "from a mounted file";

    @TempDir
    Path folder;

    @Test
    void theFirstAdministratorIsAddedOnceAndAProgramLogsInFromItsEnvironment() throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), PASSWORD + "\n");
        Path source = Files.writeString(folder.resolve("Program.java"), """
                public class Program {
                    public static void main(String[] args) {
                        var queue = dev.lanner.msmq.MessageQueue.create("orders");
                        queue.send("tea");
                        System.out.print(queue.peek().getSenderId());
                    }
                }""");
        try (var server = new ServerProcess(
                folder, Map.of("LANNER_ADMIN_USER", "root", "LANNER_ADMIN_PASSWORD_FILE", secret.toString()))) {
            assertThat(server.log()).contains("Added the administrator 'root'").doesNotContain(PASSWORD);
            server.kill();
            Files.delete(secret);
            server.start();
            assertThat(server.log()).contains("variables are ignored");

            ProcessBuilder program = Jar.java("-cp", Jar.FILE, source.toString());
            program.environment()
                    .putAll(Map.of("LANNER_URL", server.url(), "LANNER_USER", "root", "LANNER_PASSWORD", PASSWORD));
            assertThat(Jar.run(program)).isEqualTo(new Jar.Result(0, "root"));
        }
    }
}
