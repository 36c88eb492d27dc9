package dev.lanner.manager.offline;

import java.util.List;

/**
 * The persistent messages of one queue.
 *
 * @param messages those that are whole
 * @param lost those whose bytes are damaged or gone
 */
public record QueueCount(String queue, long messages, long bytes, long lost) {
    /** The sum, which names no queue. */
    public static QueueCount total(List<QueueCount> counts) {
        return counts.stream().reduce(new QueueCount("", 0, 0, 0), QueueCount::plus);
    }

    QueueCount plus(QueueCount other) {
        return new QueueCount(queue, messages + other.messages, bytes + other.bytes, lost + other.lost);
    }
}
