package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.same;
import static dev.lanner.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.name.QueueName;
import java.util.List;

/** Queue names, path names and format names. Every name that Lanner derives from one must read back as itself. */
final class Names implements Target {
    static final ErrorCode[] REFUSALS = {
        ErrorCode.INVALID_QUEUE_NAME, ErrorCode.INVALID_FORMAT_NAME, ErrorCode.UNSUPPORTED_NAME
    };

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "Orders;poison",
                "orders@hq",
                ".\\private$\\orders\\journal$",
                "hq\\Prices",
                "hq\\xactdeadletter$",
                "system$;trace",
                "Label:Orders",
                "topic:news",
                "subscription:shop/audit",
                "outgoing:hq/orders;journal",
                "FormatName:DIRECT=TCP:10.0.0.1\\private$\\orders",
                "PUBLIC=" + Valid.GUID + ",DIRECT=OS:.\\private$\\a,DL=" + Valid.GUID + "@domain",
                "PRIVATE=" + Valid.GUID + "\\0000001f",
                "MACHINE=" + Valid.GUID + ";DEADXACT",
                QueueName.temporary(Valid.GUID, 1).toString());
    }

    @Override
    public boolean check(byte[] input) {
        String text = new String(input, UTF_8);
        QueueName topic = unlessRefused(() -> QueueName.topic(text), REFUSALS);
        if (topic != null) {
            same(QueueName.topic(topic.topicName()), topic);
            same(QueueName.topic(QueueName.withoutTopicPrefix(QueueName.withTopicPrefix(text))), topic);
        }
        QueueName name = unlessRefused(() -> QueueName.parse(text), REFUSALS);
        if (name == null) {
            return false;
        }
        same(QueueName.parse(name.pathName()), name);
        for (QueueName each : List.of(name, name.parent(), name.seenFromOutside("hq"))) {
            QueueName again = QueueName.parse(each.toString());
            same(again.address(), each.address());
            same(again.suffix(), each.suffix());
        }
        return true;
    }
}
