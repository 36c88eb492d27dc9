package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.BranchOperation.DescribeBranch;
import dev.lanner.core.wire.BranchOperation.ListBranches;
import dev.lanner.core.wire.BranchOperation.StepBranch;
import dev.lanner.core.wire.ConsumerOperation.Acknowledge;
import dev.lanner.core.wire.ConsumerOperation.Claim;
import dev.lanner.core.wire.ConsumerOperation.Demand;
import dev.lanner.core.wire.ConsumerOperation.Handed;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.ConsumerOperation.Return;
import dev.lanner.core.wire.ConsumerOperation.Subscribe;
import dev.lanner.core.wire.ConsumerOperation.Trying;
import dev.lanner.core.wire.ConsumerOperation.Unsubscribe;
import dev.lanner.core.wire.ManagerOperation.ChangeCluster;
import dev.lanner.core.wire.ManagerOperation.ChangePeers;
import dev.lanner.core.wire.ManagerOperation.DescribeMachine;
import dev.lanner.core.wire.ManagerOperation.EndBackup;
import dev.lanner.core.wire.ManagerOperation.ListAccounts;
import dev.lanner.core.wire.ManagerOperation.ListGrants;
import dev.lanner.core.wire.ManagerOperation.ListOutgoing;
import dev.lanner.core.wire.ManagerOperation.ListPeers;
import dev.lanner.core.wire.ManagerOperation.ListPublicQueues;
import dev.lanner.core.wire.ManagerOperation.Locate;
import dev.lanner.core.wire.ManagerOperation.PullBackup;
import dev.lanner.core.wire.ManagerOperation.Secure;
import dev.lanner.core.wire.ManagerOperation.SetMachineQuota;
import dev.lanner.core.wire.MessageOperation.Adopt;
import dev.lanner.core.wire.MessageOperation.Browse;
import dev.lanner.core.wire.MessageOperation.CheckMove;
import dev.lanner.core.wire.MessageOperation.FetchPart;
import dev.lanner.core.wire.MessageOperation.IsLocked;
import dev.lanner.core.wire.MessageOperation.MoveAtCommit;
import dev.lanner.core.wire.MessageOperation.Poison;
import dev.lanner.core.wire.MessageOperation.RejectAtCommit;
import dev.lanner.core.wire.MessageOperation.Seize;
import dev.lanner.core.wire.MessageOperation.Way;
import dev.lanner.core.wire.QueueOperation.CreateQueue;
import dev.lanner.core.wire.QueueOperation.DeleteQueue;
import dev.lanner.core.wire.QueueOperation.DescribeQueue;
import dev.lanner.core.wire.QueueOperation.DropSubscription;
import dev.lanner.core.wire.QueueOperation.ListConsumers;
import dev.lanner.core.wire.QueueOperation.ListMembers;
import dev.lanner.core.wire.QueueOperation.ListQueues;
import dev.lanner.core.wire.QueueOperation.PauseQueue;
import dev.lanner.core.wire.QueueOperation.PurgeQueue;
import dev.lanner.core.wire.QueueOperation.SetMember;
import dev.lanner.core.wire.QueueOperation.SetQueue;
import dev.lanner.core.wire.SessionOperation.ClaimClientId;
import dev.lanner.core.wire.SessionOperation.CloseSession;
import dev.lanner.core.wire.SessionOperation.Commit;
import dev.lanner.core.wire.SessionOperation.Goodbye;
import dev.lanner.core.wire.SessionOperation.GrantIds;
import dev.lanner.core.wire.SessionOperation.Open;
import dev.lanner.core.wire.SessionOperation.ReadMemo;
import dev.lanner.core.wire.SessionOperation.RefusalsSeen;
import dev.lanner.core.wire.SessionOperation.Rollback;
import dev.lanner.core.wire.SessionOperation.Send;
import dev.lanner.core.wire.SessionOperation.SendPart;
import dev.lanner.core.wire.SessionOperation.Sync;

/** What a {@link Request.Command} asks for. Success is a {@link Response.Done} unless an operation says otherwise. */
public sealed interface Operation
        permits SessionOperation,
                ConsumerOperation,
                MessageOperation,
                BranchOperation,
                QueueOperation,
                ManagerOperation {
    void write(Encoder out);

    static Operation read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case Open.TYPE -> new Open(in.text(), in.oneOf(Use.values()));
            case SendPart.TYPE -> new SendPart(in.count(), in.bytes());
            case Send.TYPE ->
                new Send(in.text(), in.oneOf(Use.values()), in.number(), in.count(), in.bytes(), in.text());
            case Commit.TYPE -> new Commit(in.count(), Memo.read(in));
            case Rollback.TYPE -> new Rollback();
            case Sync.TYPE -> new Sync();
            case Subscribe.TYPE ->
                new Subscribe(in.count(), in.text(), in.text(), in.bool(), Access.read(in), Membership.read(in));
            case Demand.TYPE -> new Demand(in.count(), in.number(), in.count(), in.count(), in.oneOf(Need.values()));
            case Handed.TYPE -> new Handed(in.count(), in.number());
            case Acknowledge.TYPE -> new Acknowledge(in.count(), in.number());
            case Claim.TYPE -> new Claim(in.count(), in.number());
            case Return.TYPE -> new Return(in.count(), in.number());
            case Unsubscribe.TYPE -> new Unsubscribe(in.count());
            case Poison.TYPE -> new Poison(MessageRef.read(in));
            case Browse.TYPE ->
                new Browse(in.text(), in.text(), in.number(), in.oneOf(Way.values()), in.count(), in.bool());
            case FetchPart.TYPE -> new FetchPart(MessageRef.read(in), in.count());
            case GrantIds.TYPE -> new GrantIds();
            case ClaimClientId.TYPE -> new ClaimClientId(in.text());
            case RefusalsSeen.TYPE -> new RefusalsSeen(in.number());
            case CloseSession.TYPE -> new CloseSession();
            case Goodbye.TYPE -> new Goodbye();
            case CreateQueue.TYPE -> new CreateQueue(in.text(), QueueSettings.read(in), QueueProperties.read(in));
            case DeleteQueue.TYPE -> new DeleteQueue(in.text());
            case PurgeQueue.TYPE -> new PurgeQueue(in.text());
            case PauseQueue.TYPE -> new PauseQueue(in.text(), in.bool());
            case DescribeQueue.TYPE -> new DescribeQueue(in.text());
            case ListQueues.TYPE -> new ListQueues(in.text());
            case Trying.TYPE -> new Trying(in.count(), in.number());
            case StepBranch.TYPE -> new StepBranch(in.oneOf(BranchStep.values()), BranchId.read(in), in.count());
            case ListBranches.TYPE -> new ListBranches(in.number(), in.bool());
            case DescribeBranch.TYPE -> new DescribeBranch(BranchId.read(in), in.count());
            case SetQueue.TYPE ->
                new SetQueue(in.text(), in.number(), QueueSettings.read(in), QueueProperties.read(in));
            case DescribeMachine.TYPE -> new DescribeMachine();
            case SetMachineQuota.TYPE -> new SetMachineQuota(in.number());
            case MoveAtCommit.TYPE -> new MoveAtCommit(MessageRef.read(in), in.text());
            case RejectAtCommit.TYPE -> new RejectAtCommit(MessageRef.read(in));
            case CheckMove.TYPE -> new CheckMove(in.text(), in.text());
            case IsLocked.TYPE -> new IsLocked(in.text(), in.number());
            case Secure.TYPE -> new Secure(SecurityChange.read(in));
            case ListAccounts.TYPE -> new ListAccounts(in.text());
            case ListGrants.TYPE -> new ListGrants(in.text(), in.count());
            case DropSubscription.TYPE -> new DropSubscription(in.text(), in.text());
            case SetMember.TYPE -> new SetMember(in.text(), in.text(), in.bool());
            case ListMembers.TYPE -> new ListMembers(in.text(), in.count());
            case ChangePeers.TYPE -> new ChangePeers(PeerChange.read(in));
            case ListPeers.TYPE -> new ListPeers(in.text());
            case ListOutgoing.TYPE -> new ListOutgoing(in.text());
            case ListPublicQueues.TYPE -> new ListPublicQueues(in.text());
            case Locate.TYPE -> new Locate(in.text());
            case ReadMemo.TYPE -> new ReadMemo(in.text());
            case ListConsumers.TYPE -> new ListConsumers(in.text());
            case Seize.TYPE ->
                new Seize(in.text(), in.list(Decoder::number), in.oneOf(Seize.Purpose.values()), in.text());
            case Adopt.TYPE -> new Adopt(in.count(), in.list(MessageRef::read), in.bool());
            case PullBackup.TYPE -> new PullBackup(in.number());
            case EndBackup.TYPE -> new EndBackup();
            case ChangeCluster.TYPE ->
                new ChangeCluster(new ClusterChange(in.oneOf(ClusterChange.Kind.values()), in.text()));
            default -> throw Decoder.malformed("no operation has type " + type);
        };
    }

    /** Marks an operation that must take effect at most once, so that its outcome is kept for a client that reconnects. */
    interface Change {}

    /** Marks an operation that changes nothing, and is answered from memory with a {@link Response.Answer}. */
    interface Question {}
}
