package dev.lanner.core.selector;

import static dev.lanner.core.selector.SelectorTest.matches;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorSyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a =                       | 4: expected a value, but found the end
            a == 1                    | 4: expected a value, but found '='
            a != 1                    | 3: '!' is not an operator
            a && b                    | 3: '&' and
            a = "x"                   | 5: a string takes single quotes
            a = 'x''                  | 5: this string has no closing quote
            a.b = 1                   | 2: '.' has no meaning
            a b                       | 3: expected an operator or the end
            a = 1 = 2                 | 7: expected an operator or the end
            (a                        | 3: expected an operator or ')'
            a = NULL                  | 5: NULL is not a value
            a IS 1                    | 6: expected NULL
            a NOT b                   | 7: expected BETWEEN, IN or LIKE
            a BETWEEN 1 OR 2          | 13: expected AND
            a IN ()                   | 7: expected a string
            a IN ('x', 1)             | 12: expected a string
            a LIKE b                  | 8: expected a pattern
            a LIKE 'x' ESCAPE 'ab'    | 19: expected one character
            a LIKE 'x!' ESCAPE '!'    | 8: this pattern ends in its escape character
            a > 'x'                   | 5: expected a number, but found a string
            a + TRUE = 1              | 5: expected a number, but found a condition
            1 LIKE 'x'                | 1: expected a string, but found a number
            a + 1                     | 1: expected a condition, but found a number
            a AND 'x'                 | 7: expected a condition, but found a string
            JMSExpiration > 0         | 1: a selector cannot use the header JMSExpiration
            """)
    void anErrorGivesItsPositionAndCause(String selector, String cause) {
        assertRefused(selector, "at position " + cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9223372036854775808",
                "1e999",
                "1e39f",
                "08",
                "0x",
                "0b2",
                "1_",
                "1_.0",
                "1e",
                "1.2.3",
                "1a",
                "1.0L",
                "1٣"
            })
    void aBadNumberIsRefused(String number) {
        assertRefused("a = " + number, "is not a number");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "TRUE", "false", "NOT", "AND", "or", "BETWEEN", "LIKE", "In", "IS", "ESCAPE"})
    void aKeywordIsNoIdentifier(String keyword) {
        assertThat(Selector.isIdentifier(keyword)).isFalse();
        assertThat(Selector.isIdentifier(keyword + "1")).isTrue();
        assertRefused(keyword + " = 0", "at position");
    }

    @Test
    void halfOfASurrogatePairIsRefusedBecauseTheWireWouldChangeIt() {
        assertRefused("a = '\ud83d'", "half of a surrogate pair");
        assertThat(Selector.parse("a = '\ud83d\ude00'").selectsAll()).isFalse();
    }

    @Test
    void keywordsAreAscii() {
        assertThat(Selector.isIdentifier("ın")).isTrue();
    }

    @Test
    void theLengthIsLimited() {
        String longest = "yes" + " ".repeat(Selector.LENGTH_MAX - 3);
        assertThat(matches(longest)).isTrue();
        assertRefused(longest + " ", "32769 characters, but the limit is 32768");
    }

    @Test
    void theNestingIsLimited() {
        String deepest = "(".repeat(100) + "yes" + ")".repeat(100);
        assertThat(matches(deepest + " AND " + deepest)).isTrue();
        assertRefused("(" + deepest + ")", "more than 100 levels");
        assertRefused("NOT ".repeat(8000) + "yes", "more than 100 levels");
        assertRefused("-".repeat(30_000) + "n = 2", "more than 100 levels");
    }

    @Test
    void anyTextIsRefusedClearlyOrCanBeEvaluated() {
        String[] pieces =
                ("n|s|f|big|yes|gone|word|JMSType|0|1|-|+|*|/|=|<|>|<>|(|)|,|'|'a'|'%'|.|e|0x|_|L| | NOT | AND | OR "
                                + "| IS NULL | LIKE | IN | BETWEEN | ESCAPE |TRUE|\0|\n|\ud83d|📦")
                        .split("\\|", -1);
        Random random = new Random(4);
        int accepted = 0;
        for (int round = 0; round < 100_000; round++) {
            try {
                matches(SelectorTest.randomText(random, pieces));
                accepted++;
            } catch (LannerException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID_SELECTOR);
                assertThat(e.getMessage()).contains("at position").doesNotContain("\n");
            }
        }
        assertThat(accepted).isBetween(15_000, 90_000);
    }

    private static void assertRefused(String selector, String cause) {
        assertThatExceptionOfType(LannerException.class)
                .isThrownBy(() -> Selector.parse(selector))
                .withMessageContaining(cause)
                .extracting(LannerException::code)
                .isEqualTo(ErrorCode.INVALID_SELECTOR);
    }
}
