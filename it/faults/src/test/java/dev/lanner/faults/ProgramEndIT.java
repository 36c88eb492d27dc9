package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a program's JVM ends, and what it has heard by then. */
class ProgramEndIT {
    private static final String IN_MEMORY = "lanner:memory:test?createQueues=true";

    @TempDir
    Path folder;

    @Test
    void listenerKeepsTheProgramAliveUntilItsConnectionIsClosed() throws Exception {
        assertThat(run(IN_MEMORY, """
                context.createConsumer(queue).setMessageListener(message -> {
                    System.out.println("heard");
                    new Thread(context::close).start();
                });
                factory.createContext().createProducer().setDeliveryDelay(2000).send(queue, "late");
                """)).containsExactly("heard");
    }

    @Test
    void completionListenersRunBeforeAProgramEndsWithoutClosing() throws Exception {
        assertThat(run(IN_MEMORY, """
                context.createProducer().setAsync(new CompletionListener() {
                    public void onCompletion(Message message) {
                        LockSupport.parkNanos(500_000_000); // Work that outlasts main.
                        System.out.println("sent");
                    }
                    public void onException(Message message, Exception failure) {
                        System.out.println(failure);
                    }
                }).send(queue, "a").send(queue, "b");
                context.createConsumer(queue).receive();
                """)).containsExactly("sent", "sent");
    }

    @Test
    void listenerWithTooSmallAHeapIsToldAndTheMessageStays() throws Exception {
        byte[] body = new byte[28 * 1024 * 1024];
        try (var server = new ServerProcess(folder);
                var factory = new LannerConnectionFactory(server.url());
                var context = factory.createContext()) {
            var queue = context.createQueue("q");
            context.createProducer().send(queue, body);
            assertThat(run(server.url(), """
                    context.setExceptionListener(failure -> {
                        context.close();
                        System.out.println(failure.getErrorCode());
                    });
                    context.createConsumer(queue).setMessageListener(message -> System.out.println("heard"));
                    """)).containsOnly("MESSAGE_TOO_LARGE");
            assertThat(context.createConsumer(queue).receiveBody(byte[].class, 20_000))
                    .isEqualTo(body);
        }
    }

    /** The lines that a program with a small heap prints before it ends by itself. */
    private List<String> run(String url, String statements) throws Exception {
        Path source = Files.writeString(folder.resolve("Program.java"), """
                import jakarta.jms.*;
                import java.util.concurrent.locks.LockSupport;

                public class Program {
                    public static void main(String[] args) {
                        var factory = new dev.lanner.jms.LannerConnectionFactory(args[0]);
                        var context = factory.createContext();
                        var queue = context.createQueue("q");
                        %s
                    }
                }""".formatted(statements));
        Path output = folder.resolve("output");
        Process process = Jar.java("-Xmx52m", "-XX:+UseSerialGC", "-cp", Jar.FILE, source.toString(), url)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES))
                    .as("the program has ended")
                    .isTrue();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }
}
