package dev.lanner.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.name.QueueName;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Makes the report that a traced message has left or reached a queue manager, worded after MSMQ's. */
public final class TraceReport {
    private static final long LIFETIME_MILLIS = Duration.ofDays(1).toMillis();
    private static final int PRIORITY = 4;

    private TraceReport() {}

    /** An express text message whose correlation id is the id of the one that it is about. */
    public static byte[] of(byte[] head, int hops, String event, MessageId id, long timestamp) {
        MessageView traced = MessageView.of(head);
        MessageId about = traced.id();
        String label = "%.4s:%08x:%02x %s at %s"
                .formatted(about.manager(), about.counter(), hops, event, Instant.ofEpochMilli(timestamp));
        String body =
                "<MESSAGE ID>%08x</MESSAGE ID>\r\n<TARGET QUEUE>%.400s</TARGET QUEUE>\r\n<HOP COUNT>%02x</HOP COUNT>\r\n"
                        .formatted(about.counter(), traced.destination(), hops);
        return new MessageWriter(
                        QueueName.TRACE_REPORTS.toString(),
                        new CorrelationId.Text(about.toString()),
                        null,
                        null,
                        Map.of(PropertyNames.LABEL, label))
                .write(
                        new MessageWriter.Fixed(
                                id, Layout.FLAG_NO_DEAD_LETTER, PRIORITY, timestamp, LIFETIME_MILLIS, 0),
                        BodyType.TEXT,
                        ByteBuffer.wrap(body.getBytes(UTF_8)));
    }
}
