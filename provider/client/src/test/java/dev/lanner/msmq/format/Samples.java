package dev.lanner.msmq.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The Java twins of the classes and values in Peer.cs. */
final class Samples {
    static final UUID ID = UUID.fromString("caf195ea-615c-4264-ae08-11a4e60194c0");
    static final LocalDateTime TIME = LocalDateTime.parse("2007-07-18T20:11:40.2614595");
    static final Instant UTC = TIME.toInstant(ZoneOffset.UTC);
    static final Line LINE = new Line("A-1", 2);

    enum State {
        NEW,
        IN_TRANSIT
    }

    enum Care {
        FRAGILE,
        KEEP_COLD
    }

    sealed interface Payment {}

    record Card(String number) implements Payment {}

    record Cash(BigDecimal amount) implements Payment {}

    record Line(String sku, int count) {}

    record Order(
            long id,
            String customer,
            String comment,
            Integer discount,
            State state,
            EnumSet<Care> care,
            Instant placed,
            List<Line> lines,
            String[] tags,
            int[][] grid,
            Payment payment,
            List<Object> extras) {}

    @XmlMapping(name = "shipment", namespace = "urn:lanner:test")
    record Shipment(
            @XmlMapping(name = "ID", attribute = true) String id,
            @XmlMapping(item = "Stop") List<String> route,
            @XmlMapping(name = "Line", repeated = true) List<Line> lines) {}

    /** A value, and what it is when it has been read. */
    record Sample(String name, Object written, Object read) {
        Sample(String name, Object value) {
            this(name, value, value);
        }

        Class<?> type() {
            return read instanceof List ? List.class : read.getClass();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private Samples() {}

    private static List<Sample> simple() {
        return List.of(
                new Sample("string", "Blåbær <&> \"€\" 😀\tend\nof line"),
                new Sample("long-string", "x".repeat(20_000)),
                new Sample("empty", ""),
                new Sample("blank", "  "),
                new Sample("boolean", true),
                new Sample("sbyte", (byte) -5),
                new Sample("short", Short.MIN_VALUE),
                new Sample("int", 42),
                new Sample("long", Long.MIN_VALUE),
                new Sample("byte", new Unsigned(255, 8), (short) 255),
                new Sample("ushort", new Unsigned(65_535, 16), 65_535),
                new Sample("uint", new Unsigned(4_294_967_295L, 32), 4_294_967_295L),
                new Sample("ulong", new BigInteger("18446744073709551615")),
                new Sample("float", 1.6e10f),
                new Sample("double", -0.1),
                new Sample("infinity", Double.NEGATIVE_INFINITY),
                new Sample("decimal", new BigDecimal("-7922816251426433759354395.0335")),
                new Sample("char", '€'),
                new Sample("guid", ID),
                new Sample("time", TIME),
                new Sample("utc", UTC));
    }

    static List<Sample> binary() {
        return Stream.concat(simple().stream(), Stream.of(new Sample("duration", Duration.parse("-P1DT2H3M4.5S"))))
                .toList();
    }

    static List<Sample> xml() {
        var order = new Order(
                7,
                "Åse",
                null,
                null,
                State.IN_TRANSIT,
                EnumSet.allOf(Care.class),
                UTC,
                Arrays.asList(LINE, null),
                new String[0],
                new int[][] {{1, 2}, {3}},
                new Cash(new BigDecimal("19.90")),
                Arrays.asList(1, "two", ID, 'c', LINE, null));
        return Stream.concat(
                        simple().stream(),
                        Stream.of(
                                new Sample("bytes", new byte[] {0, 1, -1}),
                                new Sample("enum", State.IN_TRANSIT),
                                new Sample("strings", new String[] {"a", null, ""}),
                                new Sample("lines", List.of(LINE, LINE)),
                                new Sample("order", order),
                                new Sample(
                                        "shipment",
                                        new Shipment("a\"b", List.of("Oslo", "Bergen"), List.of(LINE, LINE)))))
                .toList();
    }

    static void assertReads(MessageFormatter formatter, FormattedBody body, Sample sample) {
        Object read = formatter.read(body, sample.type());
        assertThat(new Object[] {read}).usingRecursiveComparison().isEqualTo(new Object[] {sample.read()});
    }

    static FormattedBody hex(int bodyType, String bytes) {
        return new FormattedBody(bodyType, HexFormat.of().parseHex(bytes.replace(" ", "")));
    }

    static FormattedBody text(String body) {
        return new FormattedBody(0, body.getBytes(UTF_8));
    }

    static String text(FormattedBody body) {
        return new String(body.bytes(), UTF_8);
    }

    static void assertRefused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(BodyFormatException.class).hasMessageContainingAll(words);
    }
}
