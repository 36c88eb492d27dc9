package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.client.WholeMessage;
import dev.lanner.client.protocol.AcknowledgeMode;
import dev.lanner.core.name.QueueName;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a queue's messages as JSON Lines, whatever their state. It takes none, and disturbs no consumer. */
public final class Export {
    private Export() {}

    /** Writes those that are there at the start, one {@link MessageJson} to a line. The stream is flushed, and stays open. */
    public static Tally run(Client client, QueueName queue, Choice choice, OutputStream out, Watcher watcher)
            throws IOException {
        try (ClientSession session = client.openSession(AcknowledgeMode.AUTOMATIC)) {
            var walk = new Walk(client.admin(), session, queue, choice, true);
            var tally = new Tally();
            for (WholeMessage message; tally.show(watcher, walk.total()) && (message = walk.next()) != null; ) {
                Json.write(MessageJson.of(message), out);
                out.write('\n');
                tally.addDone(1);
            }
            out.flush();
            if (!tally.wasStopped()) {
                tally.finish(walk, tally.done());
            }
            return tally;
        }
    }
}
