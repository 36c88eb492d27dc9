package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.raft.LogFolder;
import dev.lanner.cluster.replica.IncomingStore;
import dev.lanner.cluster.replica.SnapshotSource;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.JournalPiece;
import dev.lanner.manager.store.StoreOptions;
import java.io.IOException;

/** Both sides of copying the leader's store to a member that has none, or is too far behind for the log. */
final class StoreCopy {
    private static final System.Logger LOG = System.getLogger("dev.lanner.cluster");

    private StoreCopy() {}

    /** Afterwards the copy waits to be moved in. */
    static void pull(Address from, MemberFile own, Calls calls, IncomingStore incoming, LogFolder log)
            throws IOException {
        LOG.log(System.Logger.Level.INFO, "Copying the store from the member at {0}.", from);
        incoming.receive(
                number -> {
                    byte[] request = own.request().text(own.id()).number(number).toBytes();
                    var in = new Decoder(calls.call(from, Ask.SNAPSHOT_PIECE, request));
                    JournalPiece piece = JournalPiece.read(in);
                    if (piece.last()) {
                        log.stageMembership(in.bytes());
                    }
                    return piece;
                },
                StoreOptions.DEFAULT);
        incoming.accept();
    }

    static byte[] serve(Decoder in, SnapshotSource snapshots, LogFolder log) throws IOException {
        JournalPiece piece = snapshots.piece(in.text(), in.number());
        var out = new Encoder(piece.changes().length + 256);
        piece.write(out);
        return (piece.last() ? out.bytes(log.readMembership()) : out).toBytes();
    }
}
