package dev.lanner.cluster.raft;

import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.cluster.replica.Bookmark;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.cluster.replica.SharedLog;
import dev.lanner.core.bytes.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.rpc.CallId;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.RaftServerProtocol;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.apache.ratis.util.ProtoUtils;
import org.jspecify.annotations.Nullable;

/** This member's Ratis server, from its start until it stops or fails. */
public final class RaftNode implements SharedLog, AutoCloseable {
    private static final long TRANSFER_MILLIS_MAX = 3_000;

    /** Half of what the leader gives a call. */
    private static final Duration APPEND_PATIENCE = Duration.ofSeconds(1);

    private final Voter self;
    private final RaftGroupId group;
    private final LogFolder folder;
    private final Replica replica;
    private final Listener listener;
    private final Contacts contacts = new Contacts();
    private final ClientId client = ClientId.randomId();
    private final RaftServer server;
    private final RaftServer.Division division;
    private final RatisTransport transport;
    private final LogTrimmer trimmer;
    private final Unapplied unapplied;

    /** Ratis's threads call it, and it must not block. */
    public interface Listener {
        /** This member has begun or ceased to lead. */
        void changed();

        /** The leader's log no longer reaches back to this member's store. */
        void needsCopy();

        void failed(Throwable cause);
    }

    /**
     * What a node is made from.
     *
     * @param founder whether it is the only member until it has taken the others in
     */
    public record Parts(
            Voter self,
            UUID cluster,
            boolean founder,
            LogFolder folder,
            Replica replica,
            Calls calls,
            Listener listener,
            long keptLogBytes) {}

    private RaftNode(Parts parts) throws IOException {
        self = parts.self();
        group = RaftGroupId.valueOf(parts.cluster());
        folder = parts.folder();
        replica = parts.replica();
        listener = parts.listener();
        var applier = new Applier(replica, folder, listener);
        transport = new RatisTransport(self, parts.calls(), folder, contacts, listener);
        boolean alone = parts.founder() && replica.applied().index() == Bookmark.NO_INDEX;
        server = RaftServer.newBuilder()
                .setServerId(RaftPeerId.valueOf(self.id()))
                .setGroup(RaftGroup.valueOf(group, alone ? List.of(self.toPeer()) : List.of()))
                .setOption(RaftStorage.StartupOption.RECOVER) // It formats a folder that is empty.
                .setStateMachine(applier)
                .setProperties(RatisSettings.in(folder.root))
                .setParameters(transport.asParameters())
                .build();
        try {
            server.start();
            folder.syncPath();
            division = server.getDivision(group);
        } catch (IOException | RuntimeException failure) {
            server.close();
            throw failure;
        }
        trimmer = new LogTrimmer(division, applier, replica, parts.keptLogBytes());
        unapplied = new Unapplied(
                division.getInfo()::getLastAppliedIndex, division.getRaftLog()::getLastCommittedIndex, APPEND_PATIENCE);
    }

    /**
     * Starts from the store. A log that does not lead up to the store's bookmark holds only what the store has or what was
     * never committed, so it is dropped, as Raft has it for a snapshot.
     */
    public static RaftNode start(Parts parts) throws IOException {
        parts.folder().syncLastSegment();
        var node = new RaftNode(parts);
        if (node.logStartsAfterStore()) {
            node.close();
            throw new IOException(
                    "its store is older than its log. Empty its folder, and it copies the cluster's store");
        }
        boolean fits = node.logFitsStore();
        if (!fits || parts.folder().hasStagedMembership()) {
            node.close();
            if (!fits) {
                parts.folder().deleteLog();
            }
            parts.folder().takeStagedMembership();
            node = new RaftNode(parts);
        }
        node.transport.open(node.division);
        return node;
    }

    private boolean logStartsAfterStore() {
        return division.getRaftLog().getStartIndex() > replica.applied().index() + 1;
    }

    private boolean logFitsStore() {
        RaftLog log = division.getRaftLog();
        Bookmark bookmark = replica.applied();
        return bookmark.index() == Bookmark.NO_INDEX
                || log.getLastEntryTermIndex() == null
                || log.getStartIndex() == bookmark.index() + 1
                || log.contains(TermIndex.valueOf(bookmark.term(), bookmark.index()));
    }

    /** Ratis stops by itself after a long pause, and when this member has been removed. */
    public boolean isAlive() {
        return division.getInfo().isAlive();
    }

    /** The term in which this member leads, or 0. */
    public long termAsLeader() {
        DivisionInfo info = division.getInfo();
        return info.isLeaderReady() ? info.getCurrentTerm() : 0;
    }

    public @Nullable Voter leader() {
        RaftPeerId id = division.getInfo().getLeaderId();
        RaftPeer peer = id == null ? null : division.getRaftConf().getPeer(id);
        return peer == null ? null : Voter.of(peer);
    }

    /** In order of name. While the membership changes, those that it is changing to. */
    public List<Voter> voters() {
        return division.getRaftConf().getCurrentPeers().stream()
                .map(Voter::of)
                .sorted(Comparator.comparing(Voter::name))
                .toList();
    }

    /** Whether no change of the membership is half done. */
    public boolean isSettled() {
        RaftConfiguration members = division.getRaftConf();
        return members.getPreviousPeers().isEmpty() && members.getLogEntryIndex() <= committed();
    }

    /** Keeps another member's membership for the next start, if it is later than this one's and differs. */
    public boolean stageIfNewer(byte[] membership) throws IOException {
        LogEntryProto theirs = LogEntryProto.parseFrom(membership);
        RaftConfiguration ours = division.getRaftConf();
        boolean newer = theirs.getIndex() > ours.getLogEntryIndex()
                && !(ours.getPreviousPeers().isEmpty()
                        && Set.copyOf(ProtoUtils.toRaftPeers(
                                        theirs.getConfigurationEntry().getPeersList()))
                                .equals(Set.copyOf(ours.getCurrentPeers())));
        if (newer) {
            folder.stageMembership(membership);
        }
        return newer;
    }

    @Override
    public boolean lacksRoom() {
        if (!contacts.isAnyFull()) {
            return false;
        }
        List<Voter> voters = voters();
        List<Contacts.Contact> reached = voters.stream()
                .map(voter -> contacts.of(voter.id()))
                .filter(Contacts.Contact::isFresh)
                .toList();
        long full = reached.stream().filter(Contacts.Contact::full).count();
        return full > 0 && 2 * (1 + reached.size() - full) <= voters.size();
    }

    public long committed() {
        return division.getRaftLog().getLastCommittedIndex();
    }

    public Contacts contacts() {
        return contacts;
    }

    public void trimLog(long neededAfter) {
        trimmer.trim(neededAfter);
    }

    /** Goes straight to the division, since the server would pass the entry to another thread and wait for that. */
    @Override
    public CompletableFuture<Long> add(ByteBuffer entry) {
        RaftClientRequest request = RaftClientRequest.newBuilder()
                .setClientId(client)
                .setServerId(server.getId())
                .setGroupId(group)
                .setCallId(CallId.getAndIncrement())
                .setType(RaftClientRequest.writeRequestType())
                .setMessage(Message.valueOf(UnsafeByteOperations.unsafeWrap(entry)))
                .build();
        return submit(() -> ((RaftClientAsynchronousProtocol) division).submitClientRequestAsync(request));
    }

    public CompletableFuture<Long> changeVoters(List<Voter> voters) {
        List<RaftPeer> peers = voters.stream().map(Voter::toPeer).toList();
        return submit(() -> server.setConfigurationAsync(
                new SetConfigurationRequest(client, server.getId(), group, CallId.getAndIncrement(), peers)));
    }

    public CompletableFuture<Long> transferTo(Voter heir) {
        return submit(() -> server.transferLeadershipAsync(new TransferLeadershipRequest(
                client,
                server.getId(),
                group,
                CallId.getAndIncrement(),
                RaftPeerId.valueOf(heir.id()),
                TRANSFER_MILLIS_MAX)));
    }

    private static CompletableFuture<Long> submit(Callable<CompletableFuture<RaftClientReply>> request) {
        try {
            return request.call().thenCompose(reply -> {
                Message answer = reply.getMessage();
                return reply.isSuccess()
                                && (answer == null || !answer.getContent().equals(Applier.LEFT_OUT.getContent()))
                        ? CompletableFuture.completedFuture(reply.getLogIndex())
                        : CompletableFuture.failedFuture(new IOException("Ratis refused", reply.getException()));
            });
        } catch (Exception failure) {
            return CompletableFuture.failedFuture(failure);
        }
    }

    /** Passes another member's call to Ratis. */
    public byte[] answer(Ask ask, byte[] bytes) throws IOException {
        if (ask != Ask.APPEND) {
            return answerOther(ask, bytes);
        }
        AppendEntriesRequestProto request = AppendEntriesRequestProto.parseFrom(bytes);
        checkAddressee(request.getServerRequest());
        if (request.getEntriesCount() > 0) {
            unapplied.admit(request.getEntries(request.getEntriesCount() - 1).getIndex(), bytes.length);
        }
        return append(request);
    }

    /** One call at a time, because Ratis would confirm an append that is sent again while the first is being flushed. */
    private synchronized byte[] append(AppendEntriesRequestProto request) throws IOException {
        return new Encoder(128)
                .bytes(((RaftServerProtocol) division).appendEntries(request).toByteArray())
                .bool(replica.isDiskFull())
                .toBytes();
    }

    private synchronized byte[] answerOther(Ask ask, byte[] bytes) throws IOException {
        var ratis = (RaftServerProtocol) division;
        switch (ask) {
            case VOTE -> {
                RequestVoteRequestProto request = RequestVoteRequestProto.parseFrom(bytes);
                checkAddressee(request.getServerRequest());
                RequestVoteReplyProto vote = ratis.requestVote(request);
                folder.syncIfChanged();
                return vote.toByteArray();
            }
            case INSTALL_SNAPSHOT -> {
                InstallSnapshotRequestProto request = InstallSnapshotRequestProto.parseFrom(bytes);
                checkAddressee(request.getServerRequest());
                if (committed() < request.getSnapshotChunk().getTermIndex().getIndex()) {
                    listener.needsCopy();
                    throw new IOException("it is copying the store");
                }
                return ratis.installSnapshot(request).toByteArray(); // It answers that it has this already.
            }
            case START_ELECTION -> {
                StartLeaderElectionRequestProto request = StartLeaderElectionRequestProto.parseFrom(bytes);
                checkAddressee(request.getServerRequest());
                return ratis.startLeaderElection(request).toByteArray();
            }
            default -> throw new IllegalArgumentException(ask + " is not for Ratis");
        }
    }

    /** Ratis would answer for an earlier voter at this address, whose promises this one has never made. */
    private void checkAddressee(RaftRpcRequestProto header) throws IOException {
        if (!header.getRaftGroupId().getId().equals(group.toByteString())) {
            throw new IOException("it has another cluster's data");
        } else if (!header.getReplyId().toStringUtf8().equals(self.id())) {
            throw new IOException("it has lost its data, and is joining again");
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
