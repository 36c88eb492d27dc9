package dev.lanner.core.selector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.message.CorrelationId;
import dev.lanner.core.message.Drafts;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.selector.Selector.Pin;
import dev.lanner.core.wire.Arrival;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
    static final MessageView MESSAGE = Drafts.view(
            new CorrelationId.Text("c-é"),
            Map.of(
                    "n",
                    2,
                    "tiny",
                    (byte) 2,
                    "big",
                    Long.MAX_VALUE,
                    "f",
                    0.1f,
                    "nan",
                    Double.NaN,
                    "s",
                    "2",
                    "yes",
                    true,
                    "word",
                    "it's 5%_📦\n.",
                    "größe",
                    3,
                    "$_",
                    1));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            yes                                   | true
            yes = TRUE and not FaLsE              | true
            yes <> (n = 3)                        | true
            N = 2                                 | unknown
            größe = 3 AND $_ = 1                  | true
            gone                                  | unknown
            s                                     | unknown
            gone = gone                           | unknown
            gone + 1 > 0                          | unknown
            gone AND TRUE                         | unknown
            gone AND FALSE                        | false
            FALSE AND gone                        | false
            gone OR TRUE                          | true
            gone OR FALSE                         | unknown
            TRUE OR TRUE AND FALSE                | true
            NOT TRUE OR TRUE                      | true
            NOT n = 3                             | true
            gone IS NULL AND n IS NOT NULL        | true
            n IS NULL                             | false
            s = 2                                 | false
            s <> 2                                | false
            s > 1                                 | false
            s >= s                                | false
            s = yes                               | false
            '2' = 2                               | false
            s = '2' AND s <> '3' AND s <> ''      | true
            s + 1 = 3                             | unknown
            -s = -2                               | unknown
            n = tiny AND n = 2.0 AND n = 2f       | true
            n < 2 OR n > 2 OR n <> 2              | false
            n <= 2 AND n >= 2                     | true
            big = 9223372036854775806             | false
            big + 1 = -9223372036854775808        | true
            2147483647 + 1 = 2147483648           | true
            f = 0.1                               | false
            f = 0.1f AND f * 3 = 0.1f * 3f        | true
            16777217 = 16777216f                  | true
            nan = nan OR nan < 1 OR nan >= 1      | false
            nan <> nan                            | true
            0.0 = -0.0                            | true
            1 + n * 3 = 7 AND (1 + n) * 3 = 9     | true
            10 - 4 - 3 = 3 AND 8 / 4 / 2 = 1      | true
            7 / n = 3 AND 7. / n = 3.5            | true
            - -n = +n AND 1-n = -1                | true
            n / 0 = 1                             | unknown
            n / 0.0 > 1e308                       | true
            0x1F = 31 AND 017 = 15 AND 0b11 = 3   | true
            1_000L = 1E3 AND .5 = 5e-1 AND 1d = 1 | true
            0xE+1 = 15 AND 0x1p-1 = .5 AND 0L = 0 | true
            n BETWEEN 2 AND 2 AND yes             | true
            n BETWEEN 3 AND 1                     | false
            n NOT BETWEEN 3 AND 4                 | true
            n NOT BETWEEN 2 AND 4                 | false
            n BETWEEN gone AND 3                  | unknown
            n BETWEEN gone AND 1                  | false
            gone NOT BETWEEN 1 AND 2              | unknown
            s IN ('1', '2')                       | true
            s NOT IN ('2')                        | false
            n IN ('2')                            | false
            n NOT IN ('2')                        | false
            NOT n IN ('2')                        | true
            gone NOT IN ('2')                     | unknown
            word LIKE 'it''s%'                    | true
            word LIKE 'IT%'                       | false
            word LIKE '%5!%!___.' ESCAPE '!'      | true
            word LIKE '%5%%%' ESCAPE '!'          | true
            s LIKE '!_' ESCAPE '!'                | false
            s LIKE '%%' ESCAPE '%'                | false
            s LIKE '.' OR s LIKE '[2]'            | false
            s NOT LIKE ''                         | true
            n LIKE '2'                            | false
            n NOT LIKE '2'                        | false
            gone NOT LIKE '%'                     | unknown
            JMSDeliveryMode = 'PERSISTENT'        | true
            JMSPriority = 7 AND JMSType = 'car'   | true
            JMSTimestamp = 1000                   | true
            JMSMessageID LIKE 'ID:%\\42'          | true
            JMSCorrelationID = 'c-é'              | true
            JMSXDeliveryCount = 3                 | true
            JMS_Lanner_Class > 0                  | unknown
            JMS_Lanner_Reason IS NULL             | true
            """)
    void evaluatesWithThreeValues(String selector, String expected) {
        String found = matches(selector) ? "true" : matches("NOT (" + selector + ")") ? "false" : "unknown";
        assertThat(found).isEqualTo(expected);
    }

    @Test
    void theSendersNameIsTextAndEncryptionIsACondition() {
        var arrival = new Arrival(1, 0, 0, 0, false, false, new Stamp("ann", true));
        var message = new QueuedMessage(
                new MessageRef(1, 1), 1, Reason.NONE, 0, 0, false, arrival, 0, 1, MESSAGE.withoutBody());
        assertThat(List.of(
                        "JMSXUserID IN ('ann')",
                        "JMSXUserID LIKE 'a%'",
                        "JMS_Lanner_Encrypted",
                        "JMS_Lanner_Encrypted = TRUE"))
                .allMatch(selector -> Selector.parse(selector).matches(message));
        assertThat(matches("JMSXUserID LIKE '%' OR JMS_Lanner_Encrypted")).isFalse();
    }

    @Test
    void theReasonOfADeadLetterIsSelectable() {
        Selector selector = Selector.parse("JMS_Lanner_Reason = 'EXPIRED' AND JMS_Lanner_Class = 0xC002");
        assertThat(selector.matches(queued(MESSAGE, 1, Reason.EXPIRED))).isTrue();
        assertThat(selector.matches(queued(MESSAGE, 1, Reason.REJECTED))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \t\r\n\f"})
    void blankTextSelectsAll(String blank) {
        assertThat(Selector.parse(blank).selectsAll()).isTrue();
        assertThat(matches(blank)).isTrue();
        assertThat(Selector.parse("n" + blank + "=2").selectsAll()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JMSCorrelationID = 'c-é'",
                "'c-é' = JMSCorrelationID",
                "n = 2 AND (yes AND (JMSCorrelationID='c-é'))"
            })
    void aRequiredCorrelationIdIsPinned(String selector) {
        assertThat(Selector.parse(selector).pin())
                .isEqualTo(new Pin(Selector.Field.CORRELATION_ID, MESSAGE.correlationTag()));
    }

    @Test
    void aRequiredMessageIdIsPinned() {
        Selector selector = Selector.parse("JMSMessageID = '" + Drafts.ID + "'");
        assertThat(selector.pin()).isEqualTo(new Pin(Selector.Field.MESSAGE_ID, MESSAGE.idTag()));
        assertThat(selector.matches(queued(MESSAGE, 1, Reason.NONE))).isTrue();
        assertThat(Selector.parse("JMSMessageID = 'no id'").pin()).isNotNull().isNotEqualTo(selector.pin());
    }

    @Test
    void aBinaryCorrelationIdIsSelectedAndPinnedByItsHexDigits() {
        MessageView message = Drafts.view(new CorrelationId.Bytes(new byte[] {1, -1}), Map.of());
        Selector selector = Selector.parse("JMSCorrelationID = 'ID:01ff'");
        assertThat(selector.matches(queued(message, 1, Reason.NONE))).isTrue();
        assertThat(selector.pin()).isEqualTo(new Pin(Selector.Field.CORRELATION_ID, message.correlationTag()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "JMSCorrelationID = 'a' OR yes",
                "NOT JMSCorrelationID = 'a'",
                "JMSCorrelationID <> 'a'",
                "JMSCorrelationID = s",
                "(JMSCorrelationID = 'a') = FALSE",
                "JMSType = 'a'"
            })
    void anIdThatAMatchCanLackIsNotPinned(String selector) {
        assertThat(Selector.parse(selector).pin()).isNull();
    }

    @Test
    void longChainsCostNoStack() {
        assertThat(matches("n=1 OR ".repeat(4600) + "yes")).isTrue();
        assertThat(matches("yes AND ".repeat(4000) + "yes")).isTrue();
        assertThat(matches("1+".repeat(16_000) + "0=16000")).isTrue();
        assertThat(matches("s IN (" + "'',".repeat(10_000) + "'2')")).isTrue();
    }

    @Test
    void likeEndsOnAPatternThatBacktrackingWouldNeverFinish() {
        assertThat(LikePattern.compile("%a".repeat(500) + "b", LikePattern.NO_ESCAPE)
                        .matches("a".repeat(10_000)))
                .isFalse();
    }

    @Test
    void likeAgreesWithRegularExpressions() {
        Random random = new Random(3);
        for (int round = 0; round < 20_000; round++) {
            String pattern = randomText(random, "a", "b", "📦", "%", "_");
            String text = randomText(random, "a", "b", "📦");
            assertThat(LikePattern.compile(pattern, LikePattern.NO_ESCAPE).matches(text))
                    .as("%s LIKE %s", text, pattern)
                    .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
        }
    }

    static String randomText(Random random, String... pieces) {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(8); count > 0; count--) {
            text.append(pieces[random.nextInt(pieces.length)]);
        }
        return text.toString();
    }

    static boolean matches(String selector) {
        return Selector.parse(selector).matches(queued(MESSAGE, 3, Reason.NONE));
    }

    @Test
    void aLookupIdIsPinnedAndTheOtherSuppliedPropertiesCanBeSelected() {
        assertThat(Selector.parse("JMS_Lanner_LookupId = 77").pin()).isEqualTo(new Pin(Selector.Field.LOOKUP_ID, 77));
        var selector =
                Selector.parse("JMS_Lanner_LookupId = 77 AND JMS_Lanner_TransactionId = 5 AND JMS_Lanner_MoveCount = 2"
                        + " AND JMS_Lanner_FirstInTransaction AND NOT JMS_Lanner_LastInTransaction");
        assertThat(selector.matches(queued(MESSAGE, 1, Reason.NONE))).isTrue();
    }

    private static QueuedMessage queued(MessageView message, int deliveryCount, Reason reason) {
        var arrival = new Arrival(1, 0, 2, 5, true, false, Stamp.NONE);
        return new QueuedMessage(
                new MessageRef(1, 77), deliveryCount, reason, 0, 0, false, arrival, 0, 1, message.withoutBody());
    }
}
