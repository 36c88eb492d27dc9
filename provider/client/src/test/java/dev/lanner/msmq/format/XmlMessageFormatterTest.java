package dev.lanner.msmq.format;

import static dev.lanner.msmq.format.Samples.ID;
import static dev.lanner.msmq.format.Samples.LINE;
import static dev.lanner.msmq.format.Samples.TIME;
import static dev.lanner.msmq.format.Samples.assertReads;
import static dev.lanner.msmq.format.Samples.assertRefused;
import static dev.lanner.msmq.format.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lanner.msmq.format.Samples.Card;
import dev.lanner.msmq.format.Samples.Line;
import dev.lanner.msmq.format.Samples.Payment;
import dev.lanner.msmq.format.Samples.Sample;
import dev.lanner.msmq.format.Samples.State;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlMessageFormatterTest {
    private static final String DECLARATION = "<?xml version=\"1.0\"?>\r\n";
    private static final String PREFIXES =
            " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xmlns:xsd=\"http://www.w3.org/2001/XMLSchema\"";

    private final XmlMessageFormatter formatter = new XmlMessageFormatter(Line.class);

    public static class Parcel {
        public int weight;
        public String city;
    }

    public static class Crate extends Parcel {
        private String seal;
        private boolean open;
        private final List<String> marks = new ArrayList<>();
        public transient int scratch;
        public int slats;

        public boolean isOpen() {
            return open;
        }

        public void setOpen(boolean open) {
            this.open = open;
        }

        public String getSeal() {
            return seal;
        }

        public void setSeal(String seal) {
            this.seal = seal;
        }

        public List<String> getMarks() {
            return marks;
        }

        public int getDerived() {
            return slats * 2;
        }
    }

    public static class Node {
        public Node next;
    }

    static class Hidden {
        int secret = 1;
    }

    public static class Fixed {
        public int size;

        Fixed(int size) {
            this.size = size;
        }
    }

    record Load(Parcel parcel) {}

    record Box(Object content) {}

    record Tags(Set<String> tags) {}

    @ParameterizedTest
    @MethodSource("dev.lanner.msmq.format.Samples#xml")
    void readsWhatItWrote(Sample sample) {
        assertReads(formatter, formatter.write(sample.written()), sample);
        assertReads(formatter, formatter.withPascalCase().write(sample.written()), sample);
    }

    @Test
    void theParsersComplaintRepeatsLittleOfTheBodyAndNoControlCharacter() {
        FormattedBody body = Samples.text("<?xml version=\"\t" + "9".repeat(10_000) + "\"?><int>1</int>");
        assertThatThrownBy(() -> new XmlMessageFormatter().read(body, Integer.class))
                .isInstanceOf(BodyFormatException.class)
                .message()
                .hasSizeLessThan(600)
                .doesNotContain("\t", "\n");
    }

    @Test
    void writesBodyTypeZeroInUtf8WithNoMarkAndNoFinalNewline() {
        assertThat(formatter.write("Hello")).isEqualTo(text(DECLARATION + "<string>Hello</string>"));
        assertThat(formatter.write("Hello").bytes()).hasSize(45);
        assertThat(formatter.write(42).bytes()).hasSize(36);
    }

    @Test
    void refusesANullBody() {
        assertRefused(() -> formatter.write(null), "cannot be null");
    }

    static Stream<Arguments> simpleValues() {
        return Stream.of(
                arguments("a<&>é", "<string>a&lt;&amp;&gt;é</string>"),
                arguments("", "<string />"),
                arguments(-1, "<int>-1</int>"),
                arguments(1L, "<long>1</long>"),
                arguments((short) 1, "<short>1</short>"),
                arguments((byte) -1, "<byte>-1</byte>"),
                arguments(new Unsigned(200, 8), "<unsignedByte>200</unsignedByte>"),
                arguments(new Unsigned(1, 16), "<unsignedShort>1</unsignedShort>"),
                arguments(new Unsigned(1, 32), "<unsignedInt>1</unsignedInt>"),
                arguments(BigInteger.ONE, "<unsignedLong>1</unsignedLong>"),
                arguments(false, "<boolean>false</boolean>"),
                arguments(Float.POSITIVE_INFINITY, "<float>INF</float>"),
                arguments(Double.NaN, "<double>NaN</double>"),
                arguments(new BigDecimal("1E+3"), "<decimal>1000</decimal>"),
                arguments(
                        TIME.atOffset(ZoneOffset.ofHours(-7)),
                        "<dateTime>2007-07-18T20:11:40.2614595-07:00</dateTime>"),
                arguments(LocalDate.of(2024, 2, 29), "<dateTime>2024-02-29T00:00:00</dateTime>"),
                arguments(ID, "<guid>caf195ea-615c-4264-ae08-11a4e60194c0</guid>"),
                arguments('A', "<char>65</char>"),
                arguments(new byte[] {1, 2}, "<base64Binary>AQI=</base64Binary>"));
    }

    @ParameterizedTest
    @MethodSource("simpleValues")
    void simpleValueIsOneElementInNoNamespaceNamedForItsType(Object value, String element) {
        assertThat(text(formatter.write(value))).isEqualTo(DECLARATION + element);
    }

    @Test
    void objectIsNamedForItsClassWithOneIndentedChildForEachMember() {
        var parcel = new Parcel();
        parcel.weight = 12;
        parcel.city = "Oslo";
        assertThat(text(formatter.write(parcel)))
                .isEqualTo(DECLARATION + "<Parcel" + PREFIXES
                        + ">\r\n  <weight>12</weight>\r\n  <city>Oslo</city>\r\n</Parcel>");
    }

    @Test
    void writesInheritedMembersThenFieldsThenPropertiesAndOmitsNulls() {
        var crate = new Crate();
        crate.setSeal("wax");
        crate.getMarks().add("up");
        FormattedBody body = formatter.write(crate);

        assertThat(text(body).replaceAll("\r\n *", ""))
                .endsWith("\"><weight>0</weight><slats>0</slats><seal>wax</seal>"
                        + "<open>false</open><marks><string>up</string></marks></Crate>");
        assertThat(formatter.read(body, Crate.class)).usingRecursiveComparison().isEqualTo(crate);
    }

    @Test
    void pascalCaseRenamesMembersAndConstants() {
        assertThat(text(formatter.withPascalCase().write(LINE))).contains("<Sku>A-1</Sku>", "<Count>2</Count>");
        assertThat(text(formatter.withPascalCase().write(State.IN_TRANSIT))).endsWith("<State>InTransit</State>");
    }

    @Test
    void subclassCarriesXsiTypeAndMustBeDeclaredOnBothSides() {
        var declared = new XmlMessageFormatter(Load.class, Crate.class);
        FormattedBody body = declared.write(new Load(new Crate()));

        assertThat(text(body)).contains("<parcel xsi:type=\"Crate\">");
        assertThat(declared.read(body, Load.class).parcel()).isInstanceOf(Crate.class);
        assertRefused(() -> formatter.write(new Load(new Crate())), "'Load/parcel'", "Crate", "target types");
        assertRefused(() -> formatter.read(body, Load.class), "'Crate'", "target types");
    }

    @Test
    void bodyCannotNameAClassThatTheReaderDidNot() {
        for (String name : List.of("Parcel", Parcel.class.getName(), "java.lang.Thread", "ArrayOfParcel")) {
            String box = "<Box" + PREFIXES + "><content xsi:type='" + name + "'/></Box>";
            assertRefused(() -> formatter.read(text(box), Box.class), "no declared kind");
        }
    }

    @Test
    void sealedTypeDeclaresItsSubclasses() {
        var payments = new XmlMessageFormatter(Payment.class);
        List<Payment> mixed = List.of(new Card("1"), new Samples.Cash(BigDecimal.TEN));

        assertThat(payments.read(payments.write(new Card("1")), Object.class)).isEqualTo(new Card("1"));
        assertThat(text(payments.write(mixed))).contains("<ArrayOfPayment", "<Payment xsi:type=\"Card\">");
        assertThat(payments.read(payments.write(mixed), Payment[].class)).containsExactlyElementsOf(mixed);
    }

    @Test
    void listAtTheRootIsNamedForItsItems() {
        assertThat(text(formatter.write(List.of("a")))).contains("<ArrayOfString", "<string>a</string>");
        assertThat(text(formatter.write(List.of("a", 1))))
                .contains("<ArrayOfAnyType", "<anyType xsi:type=\"xsd:int\">");
        assertThat(text(new XmlMessageFormatter(int[].class).write(List.of()))).contains("<ArrayOfInt");
        assertThat(formatter.read(
                        text("<ArrayOfUnsignedInt><unsignedInt>7</unsignedInt></ArrayOfUnsignedInt>"), long[].class))
                .containsExactly(7);
    }

    @Test
    void rootElementPicksAmongTheTargetTypesWhateverTheBodyType() {
        var either = new XmlMessageFormatter(int.class, Line.class, Instant.class);
        var body = new FormattedBody(8, formatter.write(LINE).bytes());

        assertThat(either.canRead(body)).isTrue();
        assertThat(either.read(body, Object.class)).isEqualTo(LINE);
        assertThat(either.read(formatter.write(42), Object.class)).isEqualTo(42);
        assertThat(either.read(formatter.write(Samples.UTC), Object.class)).isEqualTo(Samples.UTC);
    }

    @Test
    void refusesABodyThatMatchesNoTargetType() {
        FormattedBody body = formatter.write("Hello");

        assertThat(formatter.canRead(body)).isFalse();
        assertRefused(() -> formatter.read(body, Object.class), "'string'", "[Line]");
        assertRefused(() -> new XmlMessageFormatter().read(body, Object.class), "[]", "target types");
        assertRefused(() -> formatter.read(body, Line.class), "String", "Line");
    }

    @Test
    void skipsUnknownChildrenAndLeavesMissingMembersEmpty() {
        String body = "<Line><other><sku>no</sku><a/></other><!-- c --><SKU>a<![CDATA[<]]>b</SKU><empty/></Line>";
        assertThat(formatter.read(text(body), Line.class)).isEqualTo(new Line("a<b", 0));
    }

    @Test
    void refusesDtdsWithoutOpeningThem(@TempDir Path folder) throws IOException {
        // Opening this file would fail with another message.
        var broken = Files.writeString(folder.resolve("broken.dtd"), "<!NOT").toUri();
        for (String dtd :
                List.of("[<!ENTITY e 'x'>]", "SYSTEM '" + broken + "'", "[<!ENTITY % p SYSTEM '" + broken + "'>%p;]")) {
            FormattedBody body = text("<!DOCTYPE Line " + dtd + "><Line/>");
            assertThat(formatter.canRead(body)).isFalse();
            assertRefused(() -> formatter.read(body, Line.class), "has a DTD");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8,true,",
        "UTF-16LE,true,",
        "UTF-16BE,true,",
        "UTF-16LE,true,utf-16",
        "UTF-16LE,false,utf-16",
        "ISO-8859-1,false,iso-8859-1"
    })
    void readsTheSameInEachEncodingWithEachLineEnd(String charset, boolean mark, String declared) {
        for (String end : List.of("\r\n", "\n", "\r")) {
            String body = (mark ? "\uFEFF" : "") + "<?xml version='1.0'"
                    + (declared == null ? "" : " encoding='" + declared + "'")
                    + "?>\n<Line>\n  <sku>blå\nbær</sku>\n  <count>\n2\n</count>\n</Line>\n";
            byte[] bytes = body.replace("\n", end).getBytes(Charset.forName(charset));
            assertThat(formatter.read(new FormattedBody(0, bytes), Line.class)).isEqualTo(new Line("blå\nbær", 2));
        }
    }

    @Test
    void keepsCarriageReturnsAndAnyNumberOfEscapes() {
        String value = "a\r\nb\r" + "<&".repeat(200_000);
        assertThat(formatter.read(formatter.write(value), String.class)).isEqualTo(value);
    }

    @Test
    void nestsAHundredLevelsAndNoMore() {
        Node deepest = formatter.read(nested("next", 100), Node.class);
        assertThat(text(formatter.write(deepest))).contains(" ".repeat(2 * 99) + "<next />");

        var deeper = new Node();
        deeper.next = deepest;
        assertRefused(() -> formatter.write(deeper), "more than 100 levels");
        assertRefused(() -> formatter.read(nested("next", 101), Node.class), "more than 100 levels");
        assertRefused(() -> formatter.read(nested("unknown", 101), Node.class), "more than 100 levels");
    }

    private static FormattedBody nested(String name, int depth) {
        return text(
                "<Node>" + ("<" + name + ">").repeat(depth - 1) + ("</" + name + ">").repeat(depth - 1) + "</Node>");
    }

    static Stream<Arguments> unwritable() {
        var loop = new Node();
        loop.next = loop;
        return Stream.of(
                arguments(new Line("a\0", 1), "'Line/sku', XML cannot hold U+0000, found at index 1"),
                arguments("\ud83d", "U+D83D"),
                arguments("\uffff", "U+FFFF"),
                arguments(loop, "contains itself"),
                arguments(new Box(Map.of()), "no form for java.util"),
                arguments(new Hidden(), "its data would be lost"),
                arguments(new Fixed(1), "no constructor without arguments"),
                arguments(new BigDecimal("0." + "3".repeat(29)), "more digits"),
                arguments(BigInteger.valueOf(-1), "ulong"),
                arguments(Instant.MAX, "year from 1 to 9999"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unwritable")
    void refusesWhatWouldNotArriveWhole(Object value, String words) {
        assertRefused(() -> formatter.write(value), "No body was written", words);
    }

    static Stream<Arguments> unreadable() {
        return Stream.of(
                arguments("", Line.class, "not well-formed"),
                arguments("<Line><sku>a", Line.class, "not well-formed"),
                arguments("<Line/><Line/>", Line.class, "not well-formed"),
                arguments("<string>&#x1;</string>", String.class, "not well-formed"),
                arguments(
                        "<Line>\n<count>1,5</count></Line>",
                        Line.class,
                        "line 2, in 'Line/count', '1,5' is not a valid int"),
                arguments("<Line><count>2147483648</count></Line>", Line.class, "not a valid int"),
                arguments("<Line><count/></Line>", Line.class, "not a valid int"),
                arguments("<Line" + PREFIXES + "><count xsi:nil='true'/></Line>", Line.class, "found nil"),
                arguments("<Line><sku>a</sku><Sku>b</Sku></Line>", Line.class, "appears twice"),
                arguments("<Line><sku><b/></sku></Line>", Line.class, "element where text belongs"),
                arguments("<Line sku='a'/>", Line.class, "attribute = true"),
                arguments("<Tags><tags>a</tags></Tags>", Tags.class, "where elements belong"),
                arguments("<Tags><tags><Tag>a</Tag></tags></Tags>", Tags.class, "item named string"),
                arguments("<Tags><tags><string/><string/></tags></Tags>", Tags.class, "a set would lose"),
                arguments("<Box><content>1</content></Box>", Box.class, "no xsi:type"),
                arguments("<State>Lost</State>", State.class, "none of [NEW, IN_TRANSIT]"),
                arguments("<long>3000000000</long>", int.class, "does not fit"),
                arguments("<float>1e39</float>", Float.class, "not a valid float"),
                arguments("<double>1d</double>", Double.class, "not a valid double"),
                arguments("<decimal>1e999999999</decimal>", BigDecimal.class, "not a valid decimal"),
                arguments("<guid>1-1-1-1-1</guid>", UUID.class, "not a valid guid"),
                arguments("<base64Binary>A*QI=</base64Binary>", byte[].class, "not a valid base64Binary"),
                arguments("<dateTime>2024-01-02T03:04:05</dateTime>", Instant.class, "has no offset"),
                arguments("<dateTime>2024-01-02T03:04:05Z</dateTime>", LocalDateTime.class, "has an offset"),
                arguments("<dateTime>2024-01-02T03:04:05</dateTime>", LocalDate.class, "has a time of day"));
    }

    @ParameterizedTest
    @MethodSource("unreadable")
    void namesTheCauseOfABadBodyAndLeavesItsBytes(String xml, Class<?> type, String words) {
        FormattedBody body = text(xml);
        assertRefused(() -> formatter.read(body, type), "bytes are unchanged", words);
        assertThat(text(body)).isEqualTo(xml);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<?xml version='1.0' encoding='no-such'?>", "<?xml version='1.0' encoding='utf-16'?>"})
    void refusesBytesThatAreNotInTheStatedEncoding(String declaration) {
        byte[] bytes = (declaration + "<string>blåbær</string>").getBytes(Charset.forName("windows-1252"));
        assertRefused(() -> formatter.read(new FormattedBody(0, bytes), String.class), "not well-formed");
    }

    @Test
    void temporalTakesATimeWithOrWithoutAnOffset() {
        for (Temporal time : List.<Temporal>of(TIME, TIME.atOffset(ZoneOffset.ofHours(2)))) {
            assertThat(formatter.read(formatter.write(time), Temporal.class)).isEqualTo(time);
        }
    }
}
