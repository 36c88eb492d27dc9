package dev.lanner.cluster.raft;

import dev.lanner.cluster.link.Address;
import dev.lanner.cluster.link.Ask;
import dev.lanner.cluster.link.Calls;
import dev.lanner.core.bytes.Decoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.thirdparty.com.google.protobuf.MessageLite;
import org.jspecify.annotations.Nullable;

/** Carries Ratis's calls over the members' own links, which have the cluster's key and cost no hand-off. */
final class RatisTransport implements RaftServerRpc, ServerFactory {
    private static final String PARAMETER = "lanner.transport";
    private static final long RETRY_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final Voter self;
    private final Calls calls;
    private final LogFolder folder;
    private final Contacts contacts;
    private final RaftNode.Listener listener;
    private final Map<RaftPeerId, Long> termsOfAppenders = new ConcurrentHashMap<>();
    private final Map<RaftPeerId, Runnable> stagingChecks = new ConcurrentHashMap<>();
    private final Map<String, Address> addresses = new ConcurrentHashMap<>();
    private volatile RaftServer.@Nullable Division division;

    /** Ratis finds it by its class's name. */
    static final class Type implements RpcType {
        @Override
        public String name() {
            return Type.class.getName();
        }

        @Override
        public RpcFactory newFactory(Parameters parameters) {
            return parameters.getNonNull(PARAMETER, RatisTransport.class);
        }
    }

    RatisTransport(Voter self, Calls calls, LogFolder folder, Contacts contacts, RaftNode.Listener listener) {
        this.listener = listener;
        this.self = self;
        this.calls = calls;
        this.folder = folder;
        this.contacts = contacts;
    }

    Parameters asParameters() {
        var parameters = new Parameters();
        parameters.put(PARAMETER, this, RatisTransport.class);
        return parameters;
    }

    /** No call leaves before this. */
    void open(RaftServer.Division opened) {
        division = opened;
    }

    @Override
    public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
        folder.syncIfChanged(); // It has voted for itself.
        return RequestVoteReplyProto.parseFrom(call(request.getServerRequest(), Ask.VOTE, request));
    }

    @Override
    public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request) throws IOException {
        var in = new Decoder(call(request.getServerRequest(), Ask.APPEND, request));
        AppendEntriesReplyProto reply = AppendEntriesReplyProto.parseFrom(in.bytes());
        if (reply.getResult() == AppendEntriesReplyProto.AppendResult.SUCCESS) {
            long before = request.hasPreviousLog() ? request.getPreviousLog().getIndex() : -1;
            long flushed = before + request.getEntriesCount();
            contacts.flushed(request.getServerRequest().getReplyId().toStringUtf8(), flushed, in.bool());
            if (flushed > before) {
                restIfNotNeeded(flushed);
            }
        }
        return reply;
    }

    @Override
    public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request) throws IOException {
        return InstallSnapshotReplyProto.parseFrom(call(request.getServerRequest(), Ask.INSTALL_SNAPSHOT, request));
    }

    @Override
    public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
            throws IOException {
        return StartLeaderElectionReplyProto.parseFrom(call(request.getServerRequest(), Ask.START_ELECTION, request));
    }

    /**
     * A member that answers after a majority has is not sent more for a moment, so that it takes many entries with one call and
     * one flush. Once a majority needs it, its answer comes first, and it gets no rest.
     */
    private void restIfNotNeeded(long flushedIndex) {
        RaftServer.Division leader = division;
        if (leader != null && flushedIndex <= leader.getRaftLog().getLastCommittedIndex()) {
            LockSupport.parkNanos(REST_NANOS);
        }
    }

    private byte[] call(RaftRpcRequestProto header, Ask ask, MessageLite request) throws IOException {
        String id = header.getReplyId().toStringUtf8();
        try {
            return calls.call(addressOf(id), ask, request.toByteArray());
        } catch (IOException failure) {
            contacts.failed(id, failure);
            throw failure;
        }
    }

    private Address addressOf(String id) throws IOException {
        RaftServer.Division opened = division;
        if (opened == null) {
            throw new IOException("this member is starting");
        }
        Address known = addresses.get(id);
        if (known == null) {
            RaftPeer peer = opened.getRaftConf().getPeer(RaftPeerId.valueOf(id));
            if (peer == null) {
                throw new IOException("it is no member");
            }
            known = Voter.of(peer).address();
            addresses.put(id, known);
        }
        return known;
    }

    @Override
    public void addRaftPeers(Collection<RaftPeer> peers) {
        peers.stream().map(Voter::of).forEach(voter -> addresses.put(voter.id(), voter.address()));
    }

    /** Ratis would offer a snapshot to a member that is down without any pause. */
    @Override
    public void handleException(RaftPeerId id, Exception failure, boolean reconnect) {
        stagingChecks.getOrDefault(id, () -> {}).run();
        LockSupport.parkNanos(RETRY_PAUSE_NANOS);
    }

    /** Ratis waits for its senders before it follows another leader, and an interrupt does not end a call. */
    @Override
    public void notifyNotLeader(RaftGroupId group) {
        stagingChecks.clear();
        calls.abort(Ask.APPEND);
        calls.abort(Ask.INSTALL_SNAPSHOT);
    }

    /** Once Ratis has replaced a voter's appender, it no longer counts that voter's flushes until the next term. */
    @Override
    public LogAppender newLogAppender(RaftServer.Division leader, LeaderState state, FollowerInfo follower) {
        Long term = leader.getInfo().getCurrentTerm();
        if (term.equals(termsOfAppenders.put(follower.getId(), term))
                && leader.getRaftConf().getPeer(follower.getId()) != null) {
            listener.failed(new IOException("the sending of the log to '%s' has failed"
                    .formatted(Voter.nameIn(follower.getId().toString()))));
        }
        stagingChecks.put(follower.getId(), () -> checkStaging(state, follower));
        return ServerFactory.super.newLogAppender(leader, state, follower);
    }

    /**
     * Ratis gives up on an applicant that is gone only when that answers or the cluster is idle. Until then no other member could
     * join. Reporting an answer has it look, and changes nothing that it knows of the applicant.
     */
    private static void checkStaging(LeaderState state, FollowerInfo follower) {
        if (state.isFollowerBootstrapping(follower)) {
            state.onFollowerSuccessAppendEntries(follower);
        }
    }

    @Override
    public RaftServerRpc newRaftServerRpc(RaftServer server) {
        return this;
    }

    @Override
    public RpcType getRpcType() {
        return new Type();
    }

    @Override
    public InetSocketAddress getInetSocketAddress() {
        return InetSocketAddress.createUnresolved(
                self.address().host(), self.address().port());
    }

    /** The port is open before Ratis starts, and after it stops. */
    @Override
    public void start() {}

    @Override
    public void close() {
        division = null;
    }
}
