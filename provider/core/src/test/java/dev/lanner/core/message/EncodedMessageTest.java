package dev.lanner.core.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodedMessageTest {
    private final Envelope envelope = Drafts.envelope(null, Map.of("colour", "red"));

    @ParameterizedTest
    @CsvSource({"1, -1, 0", "1, 0, 0", "1, 1, 1", "3, 0, 2", "3, 1, 3"})
    void aMessageIsCutIntoFullPartsThatJoinToItsBody(int wholeParts, int moreBytes, int laterParts) {
        int size = wholeParts * EncodedMessage.PART_BYTES_MAX + moreBytes;
        int bodyBytes = size - envelope.encode(BodyType.BYTES, null).head().length;
        byte[] around = new byte[bodyBytes + 20];
        new Random(size).nextBytes(around);
        ByteBuffer body = ByteBuffer.wrap(around).slice(5, bodyBytes + 10).position(10);

        EncodedMessage message = envelope.encode(BodyType.BYTES, body);

        assertThat(message.size()).isEqualTo(size);
        assertThat(message.bodyBytes()).isEqualTo(bodyBytes);
        assertThat(message.head()).hasSize(Math.min(size, EncodedMessage.PART_BYTES_MAX));
        assertThat(message.laterParts()).hasSize(laterParts);
        assertThat(MessageView.of(message.joined()).body()).isEqualTo(body);
        assertThat(EncodedMessage.of(message.joined()).laterParts()).containsExactlyElementsOf(message.laterParts());
    }
}
