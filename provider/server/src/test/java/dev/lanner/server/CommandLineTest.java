package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest extends CommandFixture {
    @ParameterizedTest
    @ValueSource(strings = {"plain", "", "héllo ✓ 𝄞", "@not-a-file", "\"quoted\"", "two\nlines", "${sys:user.home}"})
    void textIsPeekedAndThenReceivedExactly(String text) {
        assertThat(ok("send", "orders", text)).startsWith("ID:");
        assertThat(ok("peek", "orders")).isEqualTo(text + "\n");
        assertThat(ok("receive", "orders")).isEqualTo(text + "\n");
        assertThat(run(out, "receive", "orders", "--timeout", "10ms")).isEqualTo(1);
        assertThat(run(out, "peek", "orders")).isEqualTo(1);
        assertThat(out.size()).isZero();
    }

    @Test
    void fileAndStandardInputComeBackByteForByte(@TempDir Path folder) throws IOException {
        input = new byte[700_000];
        new Random(1).nextBytes(input);
        ok("send", "orders");
        ok(
                "send",
                "orders",
                "--file",
                Files.write(folder.resolve("body"), input).toString());
        for (String command : List.of("peek", "receive", "receive")) {
            ok(command, "orders");
            assertThat(out.toByteArray()).isEqualTo(input);
        }
        assertThat(run(out, "send", "orders", "--text")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("not UTF-8");
    }

    @Test
    void messageThatCannotBeWrittenIsNotLostAndEndsInThePoisonQueueWithItsReason() throws IOException {
        ok("send", "orders", "precious");
        OutputStream broken = OutputStream.nullOutputStream();
        broken.close();
        assertThat(run(broken, "receive", "orders")).isEqualTo(2);
        assertThat(json("peek", "orders")).containsEntry("body", "precious").containsEntry("deliveryCount", 2);

        assertThat(run(broken, "receive", "orders")).isEqualTo(2);
        assertThat(json("receive", "orders;poison"))
                .containsEntry("body", "precious")
                .containsEntry("reason", "TOO_MANY_ATTEMPTS");
    }

    @Test
    void changeWhoseResultCannotBeWrittenSaysThatItTookEffect() throws IOException {
        OutputStream broken = OutputStream.nullOutputStream();
        broken.close();
        assertThat(run(broken, "send", "orders", "once")).isEqualTo(2);
        String error = err.toString(UTF_8);
        assertThat(error).contains("was sent", (String) json("peek", "orders").get("id"));

        assertThat(run(broken, "queue", "purge", "orders")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("took effect", "Messages removed: 1");
    }

    @Test
    void byteOrderMarkIsDroppedFromTextAndKeptInBytes() throws IOException {
        input = "\uFEFF{}\r\n".getBytes(UTF_8);
        ok("send", "orders", "--text");
        assertThat(json("receive", "orders")).containsEntry("body", "{}\r\n");
        ok("send", "orders");
        ok("receive", "orders");
        assertThat(out.toByteArray()).isEqualTo(input);
    }

    @Test
    void mistypedFolderDoesNotPassForAnEmptiedStore(@TempDir Path folder) {
        url = "lanner:embedded:" + folder.resolve("typo");
        ok("queue", "list");
        assertThat(err.toString(UTF_8)).contains("no folder", "typo");
        ok("queue", "list");
        assertThat(err.size()).isZero();
    }

    @Test
    void headersAndPropertiesReachSelectorsAndJson() throws IOException {
        ok("send", "orders", "first");
        ok(
                "send",
                "orders",
                "urgent",
                "--priority",
                "9",
                "--correlation-id",
                "c1",
                "--property",
                "region=north",
                "--express");
        ok("send", "orders", "hidden", "--delay", "1h");
        assertThat(ok("peek", "orders", "-n", "10")).isEqualTo("urgent\nfirst\n");
        assertThat(json("receive", "orders", "--selector", "region = 'north'"))
                .containsEntry("correlationId", "c1")
                .containsEntry("persistent", false)
                .containsEntry("properties", Map.of("region", "north"));
        assertThat(ok("receive", "orders", "-n", "10", "--timeout", "0")).isEqualTo("first\n");
    }

    @Test
    void mapIsShownAsJsonAndAnObjectIsNeverDeserialized() throws IOException {
        try (var factory = new LannerConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            context.createProducer().send(context.createQueue("orders"), Map.of("count", 3));
            context.createProducer().send(context.createQueue("orders"), Duration.ZERO);
        }
        assertThat(ok("receive", "orders")).isEqualTo("{\"count\":3}\n");
        assertThat(json("receive", "orders"))
                .containsEntry("bodyType", "object")
                .containsKey("bodyBase64");
    }

    @Test
    void messageCannotSendControlCodesToAPerson() {
        ok("send", "orders", "\033[2Jgone");
        interactive = true;
        assertThat(ok("receive", "orders")).isEqualTo("\\x1b[2Jgone\n");
    }

    @Test
    void queueIsShownPausedResumedPurgedAndDeleted() throws IOException {
        ok("send", "orders", "a");
        assertThat(ok("queue", "show", "orders")).contains("No consumer is attached.");
        assertThat(json("queue", "show", "orders")).containsEntry("messages", 1).containsEntry("maxAttempts", 2);
        assertThat((int) json("queue", "show", "orders").get("bytes")).isPositive();

        ok("queue", "pause", "orders");
        assertThat(run(out, "receive", "orders", "--timeout", "0")).isEqualTo(1);
        assertThat(ok("queue", "list")).containsPattern("orders +1 .* paused");
        ok("queue", "resume", "orders");
        assertThat(json("queue", "purge", "orders")).containsEntry("removed", 1);
        ok("queue", "delete", "orders");
        assertThat(JSON.std.listFrom(ok("queue", "list", "--json"))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "send ordres a|Did you mean 'orders'? Run 'lanner queue create ordres",
                "queue create orders|already exists",
                "queue create a,b|','",
                "queue create q --max-attempts -1|'max-attempts': '-1' is not a whole number from 0",
                "receive orders --selector a=|selector",
                "receive orders --timeout soon|'soon' is not a time",
                "receive orders --timeot 1s|--timeot",
                "receive orders -n 0|at least 1",
                "send orders a --priority 10|priority",
                "send orders --file missing.txt|missing.txt",
                "send orders a --file b|not both",
                "send orders a --property 1x=y|1x",
                "send orders \uFFFD|locale",
                "send orders a --property JMS_Lanner_Reason=EXPIRED|Only Lanner sets",
                "send orders a --acknowledge full-receive|no administration queue",
                "send orders a --acknowledge all|one of positive-arrival,",
                "send orders a --acknowledge full-receive --admin-queue absent|'absent' does not exist",
                "send orders a --no-dead-letter --dead-letter-queue orders|turns dead-lettering off",
                "send orders a --label b --property JMS_Lanner_Label=c|Both --property",
                "peek orders --id 7|a GUID, a backslash and a number",
                "receive orders --lookup-id 7 --selector a=1|only one of",
                "queue create q --kind xa|one of any, transactional, non-transactional",
                "queue create q --category 1-2-3-4-5|not a GUID",
                "queue create q --base-priority 32768|-32768 to 32767",
                "queue create q --keep-for 1d|Only a journal or a system queue",
                "queue set orders|at least one setting",
                "queue set orders --kind any|--kind",
                "queue set orders --quota 10|not a size",
                "queue set orders --quota 8388608TB|too large",
                "queue set orders;journal --quota 1MB|only a retention",
                "queue set orders;journal --keep-for 0|would drop every message",
                "queue set orders;journal --keep-bytes 0|would drop every message",
                "queue set orders;poison --label a|subqueue",
                "machine --quota lots|not a size",
                "server --port -1|not --url",
                "queue|subcommand"
            })
    void badInputGivesOneLineThatNamesTheCause(String arguments, String cause) {
        assertThat(run(out, arguments.split(" "))).isEqualTo(2);
        assertThat(err.toString(UTF_8)).hasLineCount(1).startsWith("lanner: ").contains(cause);
        assertThat(out.size()).isZero();
    }
}
