package dev.lanner.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.lanner.core.wire.BranchId;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.operations.BranchJson;
import dev.lanner.server.cli.ExitCode;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TxCommandTest extends CommandFixture {
    private static final BranchId BRANCH = id(131_077, 28, "shop-1");
    private static final String KEY = BranchJson.key(BRANCH);

    @Test
    void listSaysWhenNothingIsInDoubt() {
        assertThat(ok("tx", "list")).isEqualTo("No branch is in doubt.\n");
        assertThat(ok("tx", "list", "--json")).isEqualTo("[]\n");
    }

    @Test
    void listShowsAgeCoordinatorAndCounts() throws Exception {
        prepare(BRANCH, "reply");

        assertThat(ok("tx", "list").lines().skip(1))
                .singleElement()
                .asString()
                .matches(KEY + " +prepared +\\d+m?s +1 +1  Narayana 'shop-1'");
        assertThat(JSON.std.listFrom(ok("tx", "list", "--json")))
                .singleElement(InstanceOfAssertFactories.MAP)
                .containsEntry("id", BRANCH.toString())
                .containsEntry("key", KEY)
                .containsEntry("coordinator", "Narayana 'shop-1'")
                .containsKey("ageMillis");
    }

    @Test
    void showListsTheMessagesByKeyOrId() throws Exception {
        prepare(BRANCH, "é".repeat(400_000));

        assertThat(ok("tx", "show", KEY))
                .contains(BRANCH.toString())
                .containsPattern("Receives from 'orders': ID:.*, text 'request'\n")
                .containsPattern("Sends to 'orders': ID:.*, 800\\d{3} bytes, text 'é+\\.\\.\\.'\n");
        List<String> lines =
                ok("tx", "show", BRANCH.toString(), "--json").lines().toList();
        assertThat(lines).hasSize(3);
        assertThat(JSON.std.mapFrom(lines.get(0))).containsEntry("state", "prepared");
        assertThat(lines.subList(1, 3))
                .map(TxCommandTest::action)
                .containsExactlyInAnyOrder("receive request", "send " + "é".repeat(200));
    }

    @ParameterizedTest
    @CsvSource({"commit, reply", "rollback, request"})
    void decisionTakesEffectAndIsListedUntilForgotten(String decision, String left) throws Exception {
        prepare(BRANCH, "reply");

        assertThat(json("tx", decision, KEY)).containsEntry("id", BRANCH.toString());

        assertThat(ok("receive", "orders", "--count", "2", "--timeout", "10ms")).isEqualTo(left + "\n");
        assertThat(ok("tx", "show", KEY)).contains("forced-" + decision);
        assertThat(ok("tx", "forget", KEY)).isEqualTo("Forgot branch " + KEY + ".\n");
        assertThat(ok("tx", "list", "--json")).isEqualTo("[]\n");
    }

    @Test
    void undecidedBranchCannotBeForgottenNorADecisionReversed() throws Exception {
        prepare(BRANCH, "reply");

        assertThat(run(out, "tx", "forget", KEY)).isEqualTo(ExitCode.FAILED);
        ok("tx", "commit", KEY);
        assertThat(run(out, "tx", "rollback", KEY)).isEqualTo(ExitCode.FAILED);
        assertThat(ok("tx", "list")).contains("forced-commit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"show", "commit", "rollback", "forget"})
    void partOfAKeyNamesNoBranch(String command) throws Exception {
        prepare(BRANCH, "reply");

        assertThat(run(out, "tx", command, KEY.substring(0, 7))).isEqualTo(ExitCode.FAILED);

        assertThat(err.toString(UTF_8)).contains("No branch in doubt", "lanner tx list");
        assertThat(ok("tx", "list")).contains("prepared");
    }

    @Test
    void keyThatTwoBranchesShareDecidesNeither() throws Exception {
        Map<String, BranchId> seen = new HashMap<>();
        BranchId one = null;
        BranchId other = null;
        for (int i = 0; other == null; i++) {
            one = id(1, 0, Integer.toString(i));
            other = seen.put(BranchJson.key(one), one);
        }
        prepare(one, "a");
        prepare(other, "b");

        assertThat(run(out, "tx", "commit", BranchJson.key(one))).isEqualTo(ExitCode.FAILED);

        assertThat(err.toString(UTF_8)).contains(one.toString(), other.toString());
        assertThat(ok("tx", "list")).doesNotContain("forced");
    }

    @Test
    void namesAndBodiesCannotAddLinesOrControlCodes() throws Exception {
        String text = "%s\n\u001b[2Jx";
        BranchId branch = id(131_077, 28, text);
        prepare(branch, text);

        assertThat(ok("tx", "list")).hasLineCount(2).doesNotContain("\u001b");
        assertThat(ok("tx", "show", BranchJson.key(branch)))
                .hasLineCount(8)
                .contains("text '%s\\u000a\\u001b[2Jx'")
                .doesNotContain("\u001b");
    }

    @Test
    void coordinatorIsReadFromTheId() {
        assertThat(BranchJson.coordinator(id(0x4A5453, 8, "host,server,P3700")))
                .isEqualTo("Payara 'host,server,P3700'");
        assertThat(BranchJson.coordinator(id(131_077, 28, "nœud"))).isEqualTo("Narayana 'nœud'");
        assertThat(BranchJson.coordinator(id(131_077, 3, ""))).isEqualTo("format 131077");
        assertThat(BranchJson.coordinator(id(7, 28, "name"))).isEqualTo("format 7");
    }

    /** Leaves a branch in doubt that receives "request" and sends the reply. */
    private void prepare(BranchId branch, String reply) throws XAException {
        ok("send", "orders", "request");
        try (var factory = new LannerConnectionFactory(url);
                XAJMSContext context = factory.createXAContext()) {
            XAResource resource = context.getXAResource();
            resource.start(branch, XAResource.TMNOFLAGS);
            context.createConsumer(context.createQueue("orders")).receive(20_000);
            context.createProducer().send(context.createQueue("orders"), reply);
            resource.end(branch, XAResource.TMSUCCESS);
            resource.prepare(branch);
        }
    }

    private static BranchId id(int format, int nameAt, String name) {
        return BranchId.parse(
                format + ":" + "00".repeat(nameAt) + HexFormat.of().formatHex(name.getBytes(UTF_8)) + ":01");
    }

    private static String action(String line) throws IOException {
        Map<String, Object> message = JSON.std.mapFrom(line);
        return message.get("action") + " " + message.get("textStart");
    }
}
