package dev.lanner.server.trigger;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.WholeMessage;
import dev.lanner.core.message.PropertyNames;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest extends Bench {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timeout = '1s'                             | 01234
            label-contains = 'Rush'                    | 0
            label-contains = "0%_ it's!"               | 0
            label-contains = '%'                       | 0
            label-contains = ['ush', '50']             | 0
            label-does-not-contain = 'Rush'            | 1234
            body-contains = 'needle'                   | 024
            body-does-not-contain = 'needle'           | 1
            priority-equals = 9                        | 0
            priority-does-not-equal = 4                | 04
            priority-greater-than = 4                  | 0
            priority-less-than = 4                     | 4
            app-specific-equals = 0                    | 234
            app-specific-equals = -3                   | 1
            app-specific-does-not-equal = 7            | 1234
            app-specific-does-not-equal = 0            | 01
            app-specific-greater-than = -3             | 0234
            app-specific-less-than = 0                 | 1
            source-machine-equals = 'HERE'             | 01234
            source-machine-does-not-equal = 'HERE'     | ``
            source-machine-equals = '00000000-0000-0000-0000-000000000001' | ``
            selector = "region = 'EU' OR region = 'UK'"                    | 01
            selector = "region = 'EU' OR region = 'UK'"; priority-equals = 4 | 1
            body-contains = 'needle'; priority-equals = 4                  | 2
            """)
    void picksTheMessagesForWhichAllHold(String keys, String expected) {
        createOrders();
        String utf16 = Base64.getEncoder().encodeToString("a needle".getBytes(UTF_16LE));
        stage(Map.of(
                "label",
                "Rush 50%_ it's!",
                "body",
                "needle",
                "priority",
                9,
                "appSpecific",
                7,
                "properties",
                Map.of("region", "EU")));
        stage(Map.of("label", "rush", "body", "Needle", "appSpecific", -3, "properties", Map.of("region", "UK")));
        stage(Map.of("bodyBase64", utf16, "properties", Map.of(PropertyNames.BODY_TYPE, 31)));
        stage(Map.of("bodyBase64", utf16));
        send(Map.of("body", "x".repeat(300_000) + "needle", "priority", 0));
        String here = client.admin().machine().id().toString();
        Conditions conditions = Conditions.read(file(keys.replace("; ", "\n").replace("HERE", here)));

        List<WholeMessage> messages = contents(ORDERS);

        assertThat(IntStream.range(0, 5)
                        .filter(at -> conditions.holdFor(messages.get(at)))
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }
}
