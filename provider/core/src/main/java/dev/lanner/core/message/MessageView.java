package dev.lanner.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.error.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads an encoded message in place, and decodes only what is asked for. Bytes from outside must pass {@link #validate}
 * first. Headers and properties need only the message's first part; the methods for the body need all of it.
 */
public final class MessageView {
    private static final int ABSENT = -1;
    private static final byte[] GROUP_ID = Utf8.encode(PropertyNames.GROUP_ID);

    private final byte[] bytes;

    private MessageView(byte[] bytes) {
        this.bytes = bytes;
    }

    public static MessageView of(byte[] head) {
        return new MessageView(head);
    }

    /** Throws {@link ErrorCode#MALFORMED} unless the headers and properties are well-formed. Allocates nothing. */
    public void validate() {
        validateFixedHeader();
        int previousTag = 0;
        for (int at = Layout.FIELDS_AT; at < bodyOffset(); ) {
            int tag = bytes[at] & 0xFF;
            int end = Layout.skipRun(bytes, at + 1, bodyOffset());
            if (tag <= previousTag
                    || (tag == Layout.TAG_CORRELATION_BYTES && previousTag == Layout.TAG_CORRELATION_TEXT)) {
                throw Decoder.malformed("a message has field " + tag + " after field " + previousTag);
            }
            switch (tag) {
                case Layout.TAG_DESTINATION, Layout.TAG_CORRELATION_TEXT, Layout.TAG_REPLY_TO, Layout.TAG_TYPE ->
                    Utf8.check(bytes, start(at), end);
                case Layout.TAG_PROPERTIES -> Values.checkProperties(bytes, start(at), end);
                default -> {} // Plain bytes, or a field from a later release.
            }
            previousTag = tag;
            at = end;
        }
    }

    public boolean persistent() {
        return has(Layout.FLAG_PERSISTENT);
    }

    public int priority() {
        return bytes[Layout.PRIORITY_AT];
    }

    /** The sender's clock at the send, in milliseconds since 1970. */
    public long timestamp() {
        return Decoder.int64At(bytes, Layout.TIMESTAMP_AT);
    }

    /** Counted from the send, or 0 for no limit. */
    public long timeToLiveMillis() {
        return Decoder.int64At(bytes, Layout.TIME_TO_LIVE_AT);
    }

    public long deliveryDelayMillis() {
        return Decoder.int64At(bytes, Layout.DELIVERY_DELAY_AT);
    }

    public boolean expiresAtOnce() {
        return has(Layout.FLAG_EXPIRES_AT_ONCE);
    }

    /** Reads the properties only if the sender asked for more than the fixed header can say. */
    public Requests requests() {
        if (has(Layout.FLAG_REQUESTS)) {
            return Requests.of(properties());
        }
        boolean said = has(Layout.FLAG_DEAD_LETTER | Layout.FLAG_NO_DEAD_LETTER);
        return said ? new Requests(0, null, has(Layout.FLAG_DEAD_LETTER), null, false) : Requests.NONE;
    }

    /** A copy of these bytes that says the message is persistent. */
    public byte[] madePersistent() {
        byte[] copy = bytes.clone();
        copy[Layout.FLAGS_AT] |= Layout.FLAG_PERSISTENT;
        return copy;
    }

    /** A copy of these bytes with another time of sending and another delay. */
    public byte[] resent(long timestamp, long deliveryDelayMillis) {
        return ByteBuffer.wrap(bytes.clone())
                .putLong(Layout.TIMESTAMP_AT, timestamp)
                .putLong(Layout.DELIVERY_DELAY_AT, deliveryDelayMillis)
                .array();
    }

    /** A copy of the headers and properties, as a message that has no body. */
    public byte[] withoutBody() {
        byte[] copy = Arrays.copyOf(bytes, bodyOffset());
        copy[Layout.FLAGS_AT] = (byte) (copy[Layout.FLAGS_AT] & ~Layout.FLAG_HAS_BODY);
        return copy;
    }

    public MessageId id() {
        return new MessageId(new UUID(managerHigh(), managerLow()), Decoder.int64At(bytes, Layout.COUNTER_AT));
    }

    /** A digest of the id, for an index. It is never 0, and different ids may share one. */
    public long idTag() {
        return Tags.ofId(managerHigh(), managerLow(), Decoder.int64At(bytes, Layout.COUNTER_AT));
    }

    public @Nullable CorrelationId correlationId() {
        String text = text(Layout.TAG_CORRELATION_TEXT);
        if (text != null) {
            return new CorrelationId.Text(text);
        }
        int field = find(Layout.TAG_CORRELATION_BYTES);
        return field == ABSENT ? null : new CorrelationId.Bytes(Arrays.copyOfRange(bytes, start(field), end(field)));
    }

    /** A digest of the correlation id, for an index. It is 0 only if there is none, and different ids may share one. */
    public long correlationTag() {
        int field = find(Layout.TAG_CORRELATION_TEXT);
        if (field != ABSENT) {
            return Tags.ofText(bytes, start(field), end(field));
        }
        CorrelationId binary = correlationId();
        return binary == null ? 0 : binary.tag();
    }

    /** A digest of {@code JMSXGroupID}. It is 0 only if there is none, and different groups may share one. */
    public long groupTag() {
        Object group = property(GROUP_ID);
        byte[] text =
                group instanceof byte[] raw ? raw : Objects.toString(group, "").getBytes(UTF_8);
        return text.length == 0 ? 0 : Tags.ofText(text, 0, text.length);
    }

    /** The name of the queue that the message was sent to. */
    public @Nullable String destination() {
        return text(Layout.TAG_DESTINATION);
    }

    /** The name of the queue for replies. */
    public @Nullable String replyTo() {
        return text(Layout.TAG_REPLY_TO);
    }

    public @Nullable String type() {
        return text(Layout.TAG_TYPE);
    }

    /** A new map of the sender's properties, in the order in which they were set. */
    public Map<String, @Nullable Object> properties() {
        int field = find(Layout.TAG_PROPERTIES);
        Map<String, @Nullable Object> properties =
                field == ABSENT ? new LinkedHashMap<>() : Values.readMap(bytes, start(field), end(field));
        properties.keySet().removeAll(PropertyNames.PROVIDER_SET); // So that no sender can forge them.
        return properties;
    }

    /** One property, without decoding the others. */
    public @Nullable Object property(byte[] nameUtf8) {
        int field = find(Layout.TAG_PROPERTIES);
        return field == ABSENT ? null : Values.find(nameUtf8, bytes, start(field), end(field));
    }

    public BodyType bodyType() {
        return BodyType.of(bytes[Layout.BODY_TYPE_AT]);
    }

    /** Where the body starts. It runs to the end of the message. */
    public int bodyOffset() {
        return Decoder.int32At(bytes, Layout.BODY_OFFSET_AT);
    }

    /** The body's bytes, which the caller must not change, or null if there is no body. */
    public @Nullable ByteBuffer body() {
        return has(Layout.FLAG_HAS_BODY) ? ByteBuffer.wrap(bytes, bodyOffset(), bytes.length - bodyOffset()) : null;
    }

    public @Nullable String textBody() {
        return has(Layout.FLAG_HAS_BODY) ? Utf8.decode(bytes, bodyOffset(), bytes.length) : null;
    }

    public Map<String, @Nullable Object> mapBody() {
        return Values.readMap(bytes, bodyOffset(), bytes.length);
    }

    public List<@Nullable Object> streamBody() {
        return Values.readList(bytes, bodyOffset(), bytes.length);
    }

    /** How many values decoding a map or a stream body would make, without making any. It is 0 for other bodies. */
    public int bodyValueCount() {
        BodyType type = bodyType();
        boolean hasValues = type == BodyType.MAP || type == BodyType.STREAM;
        return hasValues ? Values.count(bytes, bodyOffset(), bytes.length, type == BodyType.MAP) : 0;
    }

    private void validateFixedHeader() {
        if (bytes.length < Layout.FIELDS_AT) {
            throw Decoder.malformed(
                    "a message has " + bytes.length + " bytes, but its header takes " + Layout.FIELDS_AT);
        }
        int flags = bytes[Layout.FLAGS_AT] & 0xFF;
        boolean contradicts = has(Layout.FLAG_DEAD_LETTER) && has(Layout.FLAG_NO_DEAD_LETTER);
        int bodyOffsetMax = Math.min(bytes.length, EncodedMessage.PART_BYTES_MAX);
        require(bytes[Layout.VERSION_AT] == Layout.VERSION, "format version", bytes[Layout.VERSION_AT]);
        require((flags & ~Layout.FLAGS_KNOWN) == 0 && !contradicts, "flags", flags);
        require(priority() >= 0 && priority() <= Layout.PRIORITY_MAX, "priority", priority());
        require(bodyOffset() >= Layout.FIELDS_AT && bodyOffset() <= bodyOffsetMax, "body offset", bodyOffset());
        require(timeToLiveMillis() >= 0, "time to live", timeToLiveMillis());
        require(deliveryDelayMillis() >= 0, "delivery delay", deliveryDelayMillis());
        boolean bodyAllowed = bodyType() != BodyType.NONE && has(Layout.FLAG_HAS_BODY);
        require(bodyAllowed || bytes.length == bodyOffset(), "body length", bytes.length - bodyOffset());
    }

    private static void require(boolean valid, String header, long value) {
        if (!valid) {
            throw Decoder.malformed("a message cannot have the " + header + " " + value);
        }
    }

    private boolean has(int flag) {
        return (bytes[Layout.FLAGS_AT] & flag) != 0;
    }

    private long managerHigh() {
        return Decoder.int64At(bytes, Layout.MANAGER_AT);
    }

    private long managerLow() {
        return Decoder.int64At(bytes, Layout.MANAGER_AT + Long.BYTES);
    }

    private @Nullable String text(int tag) {
        int field = find(tag);
        return field == ABSENT ? null : Utf8.decode(bytes, start(field), end(field));
    }

    private int find(int tag) {
        for (int field = Layout.FIELDS_AT; field < bodyOffset(); field = end(field)) {
            if ((bytes[field] & 0xFF) == tag) {
                return field;
            }
        }
        return ABSENT;
    }

    private static int start(int field) {
        return field + 1 + Integer.BYTES;
    }

    private int end(int field) {
        return Layout.skipRun(bytes, field + 1, bodyOffset());
    }
}
