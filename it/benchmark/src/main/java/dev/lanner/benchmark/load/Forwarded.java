package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.QUEUE;

import dev.lanner.benchmark.row.Row;
import java.util.function.UnaryOperator;

/**
 * Sends at one broker and receives at another.
 *
 * @param remoteName what the near broker calls a queue of the far one
 * @param beforeReceiving for a line that is down until then
 */
public record Forwarded(Messaging near, UnaryOperator<String> remoteName, Messaging far, Runnable beforeReceiving)
        implements Messaging {
    @Override
    public Sender sender(Row row) throws Exception {
        return near.sender(row.with(QUEUE, remoteName.apply(row.text(QUEUE))));
    }

    @Override
    public Receiver receiver(Row row) throws Exception {
        beforeReceiving.run();
        return far.receiver(row);
    }
}
