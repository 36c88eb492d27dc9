package dev.lanner.server.trigger;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.operations.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class SampleTest extends Bench {
    private static final Path SAMPLE = Path.of("../../samples/triggers");
    private static final QueueName INVOICES = QueueName.parse("invoices");

    @Test
    void invoicesOneOrderHoldsOneAndReportsOne() throws IOException {
        for (String file : List.of("lanner.toml", "report")) {
            Files.copy(SAMPLE.resolve(file), folder.resolve(file), COPY_ATTRIBUTES);
        }
        String[] javac = {
            "-proc:none",
            "-d",
            folder.resolve("target/classes").toString(),
            SAMPLE.resolve("Invoicer.java").toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .isZero();
        createOrders();
        client.admin().create(INVOICES, QueueSettings.DEFAULT);

        try (Triggers triggers =
                Triggers.start(Triggers.read(Section.read(folder.resolve("lanner.toml"))), connector)) {
            send(Map.of("body", "1 desk", "label", "on hold"));
            send("3 lamps", "some lamps");

            eventually(() -> assertThat(folder.resolve("target/poison.txt"))
                    .exists()
                    .content()
                    .endsWith("failed: some lamps\n"));
            awaitOrders(1, 1);
            assertThat(contents(INVOICES)).extracting(Bodies::text).containsExactly("60 EUR for 3 lamps");
        }
    }
}
