package dev.lanner.core.message;

import dev.lanner.core.bytes.Decoder;

/** Where things are in an encoded message. Stored messages hold these numbers, so none of them may ever change. */
final class Layout {
    static final int VERSION = 1;

    static final int VERSION_AT = 0;
    static final int FLAGS_AT = 1;
    static final int PRIORITY_AT = 2;
    static final int BODY_TYPE_AT = 3;
    static final int BODY_OFFSET_AT = 4;
    static final int MANAGER_AT = 8;
    static final int COUNTER_AT = 24;
    static final int TIMESTAMP_AT = 32;
    static final int TIME_TO_LIVE_AT = 40;
    static final int DELIVERY_DELAY_AT = 48;
    static final int FIELDS_AT = 56;

    static final int FLAG_PERSISTENT = 1;
    static final int FLAG_HAS_BODY = 2;
    static final int FLAG_DEAD_LETTER = 4;
    static final int FLAG_NO_DEAD_LETTER = 8;
    static final int FLAG_REQUESTS = 16;
    static final int FLAG_EXPIRES_AT_ONCE = 32;
    static final int FLAGS_KNOWN = 63;

    static final int TAG_DESTINATION = 1;
    static final int TAG_CORRELATION_TEXT = 2;
    static final int TAG_CORRELATION_BYTES = 3;
    static final int TAG_REPLY_TO = 4;
    static final int TAG_TYPE = 5;
    static final int TAG_PROPERTIES = 6;

    static final int PRIORITY_MAX = 9;

    private Layout() {}

    /** Steps over a run, which is a 32-bit length and that many bytes. It must end by {@code limit}. */
    static int skipRun(byte[] bytes, int at, int limit) {
        int start = skip(at, Integer.BYTES, limit);
        return skip(start, Decoder.int32At(bytes, at), limit);
    }

    static int skip(int at, int length, int limit) {
        if (length < 0 || length > limit - at) {
            throw Decoder.malformed("a message's field needs " + length + " bytes, but " + (limit - at) + " remain");
        }
        return at + length;
    }
}
