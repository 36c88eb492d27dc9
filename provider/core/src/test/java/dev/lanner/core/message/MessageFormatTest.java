package dev.lanner.core.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.Arrival;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Stamp;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageFormatTest {
    private static final List<Object> VALUES = Arrays.asList(
            null,
            true,
            false,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            (short) 255,
            Integer.MIN_VALUE,
            Long.MAX_VALUE,
            -0.0f,
            Float.NaN,
            Double.MIN_VALUE,
            '\ud83d',
            "",
            "\0é€📦\ufffd",
            new byte[0],
            new byte[] {-1, 0});

    /** Stored messages outlive releases. If this fails, the format has changed. */
    @Test
    void theBytesAreThoseOfVersionOne() {
        byte[] encoded = Drafts.envelope(new CorrelationId.Text("c"), Map.of("n", 1))
                .encode(BodyType.TEXT, ByteBuffer.wrap(Utf8.encode("hi")))
                .joined();
        assertThat(HexFormat.of().formatHex(encoded)).isEqualTo("""
                01 03 07 01 00000067 0f8fad5bd9cb469fa16570867728950e 000000000000002a
                00000000000003e8 000000000000003c 0000000000000005
                01 00000006 6f7264657273
                02 00000001 63
                04 00000002 7265
                05 00000003 636172
                06 0000000a 00000001 6e 04 00000001
                6869""".replaceAll("\\s", ""));
    }

    @Test
    void headersReadBack() {
        MessageView view = Drafts.view(new CorrelationId.Text("é"), Map.of());
        assertThat(List.<Object>of(view.id(), view.persistent(), view.priority(), view.timestamp()))
                .containsExactly(Drafts.ID, true, 7, 1000L);
        assertThat(List.of(view.timeToLiveMillis(), view.deliveryDelayMillis())).containsExactly(60L, 5L);
        assertThat(List.of(
                        view.destination(),
                        view.replyTo(),
                        view.type(),
                        view.correlationId().text()))
                .containsExactly("orders", "re", "car", "é");
    }

    @Test
    void everyValueReadsBackAsItsOwnType() {
        assertThat(encoded(BodyType.STREAM, Values.encode(VALUES)).streamBody()).containsExactlyElementsOf(VALUES);
        Map<String, Object> map =
                encoded(BodyType.MAP, Values.encode(namedValues())).mapBody();
        assertThat(new ArrayList<>(map.values())).containsExactlyElementsOf(VALUES);
        assertThat(map.keySet()).containsExactlyElementsOf(namedValues().keySet());
        MessageView view = Drafts.view(null, namedValues());
        namedValues()
                .forEach((name, value) ->
                        assertThat(view.property(Utf8.encode(name))).isEqualTo(value));
    }

    @Test
    void noBodyDiffersFromAnEmptyOne() {
        assertThat(encoded(BodyType.TEXT, null).textBody()).isNull();
        assertThat(encoded(BodyType.TEXT, ByteBuffer.allocate(0)).textBody()).isEmpty();
    }

    @Test
    void headersAndPropertiesMayFillTheFirstPartButNoMore() {
        int room = EncodedMessage.PART_BYTES_MAX
                - Drafts.view(null, Map.of("p", "")).bodyOffset();
        byte[] whole = Drafts.envelope(null, Map.of("p", "x".repeat(room)))
                .encode(BodyType.BYTES, ByteBuffer.allocate(9))
                .joined();
        MessageView head = MessageView.of(Arrays.copyOf(whole, EncodedMessage.PART_BYTES_MAX));
        head.validate();
        assertThat(head.properties()).containsEntry("p", "x".repeat(room));
        assertRefused(ErrorCode.MESSAGE_TOO_LARGE, () -> Drafts.view(null, Map.of("p", "x".repeat(room + 1))));
    }

    @ParameterizedTest
    @CsvSource({"-1,0,0", "10,0,0", "4,-1,0", "4,0,-1"})
    void headersOutOfRangeAreRefused(int priority, long timeToLive, long delay) {
        QueueName queue = QueueName.parse("q");
        assertRefused(
                ErrorCode.INVALID_ARGUMENT,
                () -> new Envelope(Drafts.ID, queue, true, priority, 0, timeToLive, delay, null, null, null, Map.of()));
    }

    @Test
    void theDeadLetterPropertyBecomesAFlag() {
        assertThat(Drafts.view(null, Map.of()).requests().deadLetter()).isNull();
        assertThat(Drafts.view(null, Map.of(PropertyNames.DEAD_LETTER, true))
                        .requests()
                        .deadLetter())
                .isTrue();
        assertThat(Drafts.view(null, Map.of(PropertyNames.DEAD_LETTER, "False"))
                        .requests()
                        .deadLetter())
                .isFalse();
        assertRefused(ErrorCode.INVALID_PROPERTY, () -> Drafts.view(null, Map.of(PropertyNames.DEAD_LETTER, "yes")));
    }

    @Test
    void onlyAMissingCorrelationIdHasTagZero() {
        assertThat(Drafts.view(null, Map.of()).correlationTag()).isZero();
        assertThat(Drafts.view(new CorrelationId.Text(""), Map.of()).correlationTag())
                .isNotZero();
        assertThat(Drafts.view(new CorrelationId.Bytes(new byte[0]), Map.of()).correlationTag())
                .isNotZero();
        // Indexes store tags. This is the FNV-1a digest of "a".
        assertThat(Drafts.view(new CorrelationId.Text("a"), Map.of()).correlationTag())
                .isEqualTo(0xaf63dc4c8601ec8cL);
    }

    @Test
    void anIdParsesOnlyFromItsOwnText() {
        String manager = "ID:0f8fad5b-d9cb-469f-a165-70867728950e\\";
        assertThat(Drafts.ID).hasToString(manager + "42").isEqualTo(MessageId.parse(manager + "42"));
        assertThat(MessageId.parse(manager + "18446744073709551615").counter()).isEqualTo(-1);
        assertThat(List.of("", "ID:", manager, manager + "042", manager + "x", "x".repeat(50)))
                .allSatisfy(text -> assertThat(MessageId.parse(text)).isNull());
    }

    @ParameterizedTest
    @CsvSource({
        "0,2", "1,64", "1,12", "2,10", "2,-1", "3,6", "4,-1", "6,1", "7,55", "40,-1", "48,-1", "56,0", "57,127", "61,-1"
    })
    void aBadByteInTheHeadersIsMalformed(int at, byte value) {
        byte[] bytes =
                Drafts.envelope(null, Map.of()).encode(BodyType.NONE, null).joined();
        bytes[at] = value;
        assertRefused(ErrorCode.MALFORMED, MessageView.of(bytes)::validate);
    }

    @Test
    void aFieldFromALaterReleaseIsSkipped() {
        MessageView view = withExtraField(200);
        view.validate();
        assertThat(view.properties()).isEqualTo(Map.of("n", 1));
    }

    @ParameterizedTest
    @ValueSource(ints = {Layout.TAG_DESTINATION, Layout.TAG_PROPERTIES})
    void aRepeatedFieldIsMalformed(int tag) {
        assertRefused(ErrorCode.MALFORMED, withExtraField(tag)::validate);
    }

    @Test
    void damagedBytesAreRefusedOrReadWithoutFailure() {
        Selector selector = Selector.parse(
                "vé0 = vé1 OR vé6 + vé7 > vé8 OR vé13 LIKE '%x' OR vé15 < 1 OR JMSCorrelationID = JMSType OR JMSMessageID = ''");
        byte[] good = Drafts.envelope(new CorrelationId.Text("€"), namedValues())
                .encode(BodyType.BYTES, ByteBuffer.allocate(4))
                .joined();
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 50_000; round++) {
            byte[] bytes = Arrays.copyOf(good, round % 10 == 0 ? 1 + random.nextInt(good.length) : good.length);
            for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 12 : 256);
            }
            MessageView view = MessageView.of(bytes);
            try {
                view.validate();
            } catch (LannerException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.MALFORMED);
                continue;
            }
            accepted++;
            var arrival = new Arrival(0, 0, 0, 0, false, false, Stamp.NONE);
            selector.matches(new QueuedMessage(
                    new MessageRef(1, 1), 1, Reason.NONE, 0, 0, false, arrival, 0, 1, view.withoutBody()));
            view.properties();
            view.destination();
            view.replyTo();
            view.type();
            view.body();
            assertThat(view.correlationTag())
                    .isEqualTo(
                            view.correlationId() == null
                                    ? 0
                                    : view.correlationId().tag());
        }
        assertThat(accepted).isBetween(1000, 49_000);
    }

    @Test
    void valuesAreCountedUpToTheFirstThatIsMalformed() {
        ByteBuffer stream = Values.encode(VALUES);
        assertThat(encoded(BodyType.MAP, Values.encode(namedValues())).bodyValueCount())
                .isEqualTo(VALUES.size());
        assertThat(encoded(BodyType.STREAM, stream).bodyValueCount()).isEqualTo(VALUES.size());
        assertThat(encoded(BodyType.BYTES, stream).bodyValueCount()).isZero();
        assertThat(encoded(BodyType.STREAM, ByteBuffer.wrap(new byte[] {0, 0, 99, 0}))
                        .bodyValueCount())
                .isEqualTo(2);
    }

    @Test
    void aMessageWithoutADestinationGainsNoneWhenItIsRewritten() {
        byte[] head = new MessageWriter(null, null, "replies", null, Map.of())
                .write(new MessageWriter.Fixed(Drafts.ID, 0, 4, 0, 0, 0), BodyType.NONE, null);
        MessageView forwarded = MessageView.of(Travel.withNamesAt("hq", head));
        assertThat(forwarded.destination()).isNull();
        assertThat(forwarded.replyTo()).isEqualTo("hq\\private$\\replies");
    }

    @Test
    void aGroupIdOfBytesHasTheTagOfItsContents() {
        assertThat(Drafts.view(null, Map.of(PropertyNames.GROUP_ID, new byte[] {'g'}))
                        .groupTag())
                .isEqualTo(
                        Drafts.view(null, Map.of(PropertyNames.GROUP_ID, "g")).groupTag());
    }

    private static MessageView withExtraField(int tag) {
        byte[] known = Drafts.envelope(null, Map.of("n", 1))
                .encode(BodyType.NONE, null)
                .joined();
        Encoder out = new Encoder(0).raw(known).int8(tag).int32(0);
        out.int32At(Layout.BODY_OFFSET_AT, out.size());
        return MessageView.of(out.toBytes());
    }

    private static Map<String, Object> namedValues() {
        Map<String, Object> named = new LinkedHashMap<>();
        VALUES.forEach(value -> named.put("vé" + named.size(), value));
        return named;
    }

    private static MessageView encoded(BodyType type, ByteBuffer body) {
        return MessageView.of(Drafts.envelope(null, Map.of()).encode(type, body).joined());
    }

    private static void assertRefused(ErrorCode code, ThrowingCallable call) {
        assertThatExceptionOfType(LannerException.class)
                .isThrownBy(call)
                .extracting(LannerException::code)
                .isEqualTo(code);
    }
}
