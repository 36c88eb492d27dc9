package dev.lanner.benchmark.load;

import java.util.function.UnaryOperator;

/**
 * Sends at one broker and receives at another.
 *
 * @param remoteName what the near broker calls a queue of the far one
 * @param beforeReceiving for a line that is down until then
 */
public record Forwarded(Messaging near, UnaryOperator<String> remoteName, Messaging far, Runnable beforeReceiving)
        implements Messaging {
    /** The queue that must exist at the far broker. */
    public static final String QUEUE = Traffic.QUEUE;

    @Override
    public Sender sender(String queue, Style style) throws Exception {
        return near.sender(remoteName.apply(queue), style);
    }

    @Override
    public Receiver receiver(String queue, Style style) throws Exception {
        beforeReceiving.run();
        return far.receiver(queue, style);
    }
}
