package dev.lanner.cluster.raft;

import dev.lanner.cluster.replica.Bookmark;
import dev.lanner.cluster.replica.Replica;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/** Ratis's state machine. The store is its own snapshot, so Ratis never takes or installs one. */
final class Applier extends BaseStateMachine {
    static final Message LEFT_OUT = Message.valueOf(ByteString.copyFromUtf8("left out"));

    private final Replica replica;
    private final LogFolder folder;
    private final RaftNode.Listener listener;
    private volatile @Nullable SnapshotInfo snapshot;

    Applier(Replica replica, LogFolder folder, RaftNode.Listener listener) {
        this.replica = replica;
        this.folder = folder;
        this.listener = listener;
        Bookmark start = replica.applied();
        if (start.index() != Bookmark.NO_INDEX) {
            setLastAppliedTermIndex(TermIndex.valueOf(start.term(), start.index()));
            snapshot = snapshotAt(start);
        }
    }

    /** Says that the log is not needed up to this bookmark, which must be flushed. */
    void storeReplacesLogThrough(Bookmark flushed) {
        snapshot = snapshotAt(flushed);
    }

    private SnapshotInfo snapshotAt(Bookmark bookmark) {
        return new SingleFileSnapshotInfo(folder.emptyFile(), bookmark.term(), bookmark.index());
    }

    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        return snapshot;
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        boolean taken = replica.apply(
                ByteBuffer.wrap(entry.getStateMachineLogEntry().getLogData().toByteArray()),
                entry.getTerm(),
                entry.getIndex(),
                transaction.getClientRequest() != null);
        updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
        return CompletableFuture.completedFuture(taken ? Message.EMPTY : LEFT_OUT);
    }

    /** Ratis waits for this before it counts its log as flushed. */
    @Override
    public CompletableFuture<Void> flush(long index) {
        try {
            folder.syncIfChanged();
            return CompletableFuture.completedFuture(null);
        } catch (IOException failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    @Override
    public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
        listener.failed(cause);
    }

    @Override
    public void notifyServerShutdown(RoleInfoProto role, boolean wholeServer) {
        if (!wholeServer) {
            listener.failed(new IOException("it stood for election while it was no voter"));
        }
    }

    @Override
    public void notifyLeaderReady() {
        listener.changed();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        listener.changed();
    }
}
