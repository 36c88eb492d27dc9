package dev.lanner.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LannerUrlTest {
    @ParameterizedTest
    @CsvSource({
        "lanner://hq, TCP, hq:18010",
        "lanner://hq.example:7/, TCP, hq.example:7",
        "lanner://[::1]:65535, TCP, [::1]:65535",
        "'lanner://a,b:7, [::1]:8,a', TCP, 'a:18010,b:7,[::1]:8'",
        "lanner:embedded:my data/100%20, EMBEDDED, my data/100%20",
        "lanner:memory:a:b?, MEMORY, a:b"
    })
    void readsEachKind(String text, LannerUrl.Kind kind, String place) {
        assertThat(LannerUrl.parse(text))
                .isEqualTo(new LannerUrl(kind, place, false, "", null, Duration.ofSeconds(30), null));
    }

    @Test
    void readsOptions() {
        assertThat(LannerUrl.parse("lanner://hq?createQueues=true&allowedClasses=a.*,b.C&clientId=x=1&timeout=250ms"))
                .isEqualTo(new LannerUrl(
                        LannerUrl.Kind.TCP, "hq:18010", true, "a.*,b.C", "x=1", Duration.ofMillis(250), null));
    }

    @ParameterizedTest
    @CsvSource({
        "'', lanner://HOST[:PORT]",
        "tcp://hq:61616, lanner://HOST[:PORT]",
        "lanner:embedded:, lanner:embedded:DIR",
        "lanner://hq/orders, a host and an optional port",
        "lanners://, a host and an optional port",
        "lanner://hq?trust=ca.pem, trust needs lanners://",
        "lanners://hq?pin=abc, 64 hex digits",
        "lanners://hq?key=a.key, key needs the option certificate",
        "lanners://hq?trustPasswordFile=a, needs the option trust",
        "lanner://hq:0, from 1 to 65535",
        "lanner://hq:65536, from 1 to 65535",
        "lanner://hq?createQueue=true, The nearest is createQueues",
        "lanner://hq?clientid=a, The nearest is clientId",
        "lanner://hq?prefetch=1, The options are allowedClasses",
        "lanner://hq?createQueues, needs a value",
        "lanner://hq?createQueues=yes, true or false",
        "lanner://hq?timeout=30, 'like 500ms, 30s'",
        "lanner://hq?timeout=0s, 'like 500ms, 30s'",
        "lanner://hq?timeout=1441m, at most a day",
        "lanner://hq?timeout=1s&timeout=2s, given twice"
    })
    void refusesInOneLineThatNamesTheCause(String text, String cause) {
        assertThatThrownBy(() -> LannerUrl.parse(text))
                .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_URL)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lanner://me:secret@hq", "lanner://hq?password=secret"})
    void errorsRepeatNoPassword(String text) {
        assertThatThrownBy(() -> LannerUrl.parse(text)).hasMessageNotContaining("secret");
    }

    @Test
    void adviceOffersNothingThatAShellWouldRun() {
        assertThat(LannerUrl.parse(LannerUrl.DEFAULT).howToCreate(QueueName.parse("a$(date)")))
                .contains("'lanner queue create NAME'");
    }

    @Test
    void adviceOnAMissingQueueFitsTheMode() {
        assertThat(LannerUrl.parse("lanner://localhost").howToCreate(QueueName.parse("new orders")))
                .contains("'lanner queue create \"new orders\"'");
        assertThat(LannerUrl.parse("lanner://hq?timeout=1s").howToCreate(QueueName.parse("orders")))
                .contains("'lanner queue create orders --url lanner://hq:18010'");
        assertThat(LannerUrl.parse("lanner:memory:a").howToCreate(QueueName.parse("orders")))
                .contains("createQueues=true")
                .doesNotContain("lanner queue");
    }
}
