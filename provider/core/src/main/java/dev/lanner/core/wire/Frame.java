package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.EncodedMessage;

/** What crosses a link. On TCP each frame follows its length, a 32-bit integer. */
public interface Frame {
    int VERSION = 1;
    int DEFAULT_PORT = 18010;

    /** Forwarding may lengthen the first part, by adding a host to the names in it. */
    int HEAD_BYTES_MAX = EncodedMessage.PART_BYTES_MAX + 16 * 1024;

    int REQUEST_BYTES_MAX = EncodedMessage.PART_BYTES_MAX + 64 * 1024;
    int RESPONSE_BYTES_MAX = 4 * 1024 * 1024;

    /** A client that has nothing else to say pings this often. */
    long PING_INTERVAL_MILLIS = 5_000;

    /** Either side drops a link on which it has heard nothing for this long. */
    long SILENCE_MILLIS_MAX = 30_000;

    void write(Encoder out);

    default void writeWithLength(Encoder out) {
        int start = out.size();
        write(out.int32(0));
        out.int32At(start, out.size() - start - Integer.BYTES);
    }

    /** The size of the frame that starts here, with its length, which is checked before anything is allocated for it. */
    static int sizeAt(byte[] bytes, int start, int lengthMax) {
        int length = Decoder.int32At(bytes, start);
        if (length < 1 || length > lengthMax) {
            throw Decoder.malformed("a frame claims " + length + " bytes, but the limit is " + lengthMax);
        }
        return Integer.BYTES + length;
    }
}
