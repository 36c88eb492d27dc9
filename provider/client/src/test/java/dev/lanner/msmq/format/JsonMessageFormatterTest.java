package dev.lanner.msmq.format;

import static dev.lanner.msmq.format.Samples.LINE;
import static dev.lanner.msmq.format.Samples.TIME;
import static dev.lanner.msmq.format.Samples.assertRefused;
import static dev.lanner.msmq.format.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.lanner.msmq.format.Samples.Card;
import dev.lanner.msmq.format.Samples.Line;
import dev.lanner.msmq.format.Samples.State;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonMessageFormatterTest {
    record Invoice(BigDecimal total, OffsetDateTime sent, LocalDateTime due, State state, List<Line> lines) {}

    private final JsonMessageFormatter formatter = new JsonMessageFormatter(Line.class);

    @Test
    void writesUtf8WithBodyTypeZeroInEitherCase() {
        assertThat(formatter.write(new Line("é", 2))).isEqualTo(text("{\"sku\":\"é\",\"count\":2}"));
        assertThat(formatter.withPascalCase().write(LINE)).isEqualTo(text("{\"Sku\":\"A-1\",\"Count\":2}"));
    }

    @Test
    void keepsScalesOffsetsAndNull() {
        var invoice = new Invoice(
                new BigDecimal("19.90"), TIME.atOffset(ZoneOffset.ofHours(2)), TIME, State.NEW, List.of(LINE));

        assertThat(formatter.read(formatter.write(invoice), Invoice.class)).isEqualTo(invoice);
        assertThat(formatter.read(formatter.withPascalCase().write(invoice), Invoice.class))
                .isEqualTo(invoice);
        assertThat(formatter.read(formatter.write(null), Object.class)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWithAByteOrderMarkAndSkipsUnknownMembers(String charset) {
        var body = new FormattedBody(
                0, "\uFEFF{\"SKU\":\"A-1\",\r\n\"more\":[],\"Count\":2}".getBytes(Charset.forName(charset)));
        assertThat(formatter.canRead(body)).isTrue();
        assertThat(formatter.read(body, Object.class)).isEqualTo(LINE);
    }

    @Test
    void membersPickAmongSeveralTargetTypes() {
        var either = new JsonMessageFormatter(Card.class, Line.class);

        assertThat(either.read(formatter.write(LINE), Object.class)).isEqualTo(LINE);
        assertThat(either.read(formatter.write(new Card("1")), Object.class)).isEqualTo(new Card("1"));
        assertRefused(() -> either.read(text("{\"other\":1}"), Object.class), "fits 0 of", "[Card, Line]");
        assertThat(new JsonMessageFormatter().read(text("{\"a\":0.1}"), Object.class))
                .isEqualTo(Map.of("a", new BigDecimal("0.1")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<Line/>",
                "{\"count\":1.5}",
                "{\"count\":null}",
                "{\"count\":1,\"count\":2}",
                "{\"count\":1} {}"
            })
    void refusesWhatItWouldMisread(String json) {
        assertRefused(() -> formatter.read(text(json), Line.class), "not JSON for");
    }

    @Test
    void refusesToDropAnOffset() {
        assertRefused(() -> formatter.read(text("\"2024-01-02T03:04:05Z\""), LocalDateTime.class), "offset");
    }

    @Test
    void nestsAHundredLevelsAndNoMore() {
        Object deepest = formatter.read(text("[".repeat(100) + "]".repeat(100)), List.class);

        assertThat(formatter.write(deepest).bytes()).hasSize(200);
        assertRefused(() -> formatter.write(List.of(deepest)), "nesting depth");
        assertRefused(() -> formatter.read(text("[".repeat(101) + "]".repeat(101)), List.class), "nesting depth");
    }

    @Test
    void withoutJacksonOnlyJsonFailsAndNamesTheDependency() throws Exception {
        URL[] client = placesOf(JsonMessageFormatter.class);
        try (var loader = new URLClassLoader(client, ClassLoader.getPlatformClassLoader())) {
            Object noTypes = new Class<?>[0];
            Class<?> xml = loader.loadClass(XmlMessageFormatter.class.getName());
            Class<?> json = loader.loadClass(JsonMessageFormatter.class.getName());

            assertThat(xml.getMethod("write", Object.class)
                            .invoke(xml.getConstructor(Class[].class).newInstance(noTypes), 42))
                    .hasToString("36 bytes of body type 0");
            assertThatThrownBy(() -> json.getConstructor(Class[].class).newInstance(noTypes))
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("jackson-datatype-jsr310");
        }
    }

    /** An application server loads the adapter above its applications, and makes theirs the thread's loader. */
    @Test
    void underTheAdapterTheApplicationsJacksonIsOutOfSightAndTheRefusalSaysWhatToDo() throws Exception {
        URL[] jackson = placesOf(JsonMapper.class, JsonFactory.class, JsonFormat.class, JavaTimeModule.class);
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (var adapter =
                        new URLClassLoader(placesOf(JsonMessageFormatter.class), ClassLoader.getPlatformClassLoader());
                var application = new URLClassLoader(jackson, adapter)) {
            Thread.currentThread().setContextClassLoader(application);
            application.loadClass(JsonMapper.class.getName()).getConstructor().newInstance();
            Class<?> json = application.loadClass(JsonMessageFormatter.class.getName());
            Object noTypes = new Class<?>[0];

            for (int attempt = 0; attempt < 2; attempt++) { // A class that has failed once fails differently.
                assertThatThrownBy(() -> json.getConstructor(Class[].class).newInstance(noTypes))
                        .cause()
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContainingAll("lanner.rar", "implement MessageFormatter");
            }
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static URL[] placesOf(Class<?>... types) {
        return Arrays.stream(types)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
    }
}
