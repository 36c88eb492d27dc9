package dev.lanner.manager.engine;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.ClusterStatus;
import dev.lanner.core.wire.ConsumerStatus;
import dev.lanner.core.wire.Load;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.MemberStatus;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.base.OwnIdentity;
import dev.lanner.manager.engine.intake.Uses;
import dev.lanner.manager.engine.peer.PeerCommands;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.Queues;
import dev.lanner.manager.engine.security.Lookup;
import dev.lanner.manager.engine.security.Permit;
import dev.lanner.manager.store.Replication;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/** Answers one link's questions, with only what its user may see. */
final class Questions {
    private static final int LIST_PAGE = 1000;
    private static final int MEMBERS_PAGE = 50;

    private final Lookup lookup;
    private final Permit permit;
    private final Clients clients;
    private final Services services;
    private final Queues queues;
    private final PeerCommands peers;

    Questions(Lookup lookup, Clients clients, Services services) {
        this.clients = clients;
        this.lookup = lookup;
        this.services = services;
        permit = lookup.permit();
        queues = services.queues();
        peers = new PeerCommands(services.forwarding(), lookup);
    }

    Response.Answer answer(Operation.Question question, int session, long number) {
        if (question instanceof QueueOperation.DescribeQueue describe) {
            return new Response.Queues(session, number, List.of(report(lookup.visible(describe.queue()))));
        } else if (question instanceof QueueOperation.ListQueues list) {
            return new Response.Queues(session, number, list(list.after()));
        } else if (question instanceof QueueOperation.ListConsumers list) {
            return new Response.Consumers(session, number, consumersOf(lookup.existing(list.queue(), Right.PEEK)));
        } else if (question instanceof SessionOperation.ReadMemo read) {
            return new Response.Text(session, number, services.memos().read(permit.userId(), read.key()));
        } else if (question instanceof ManagerOperation.DescribeMachine) {
            return new Response.Machine(session, number, describeMachine());
        } else if (question instanceof BranchOperation.ListBranches list) {
            return new Response.Branches(session, number, branches(list));
        } else if (question instanceof QueueOperation.ListMembers list) {
            return new Response.Members(session, number, members(list));
        } else if (question instanceof ManagerOperation.ListAccounts list) {
            return new Response.Accounts(session, number, services.security().accountsAfter(list.after(), permit));
        } else if (question instanceof ManagerOperation.ListGrants list) {
            return new Response.Grants(session, number, services.security().grants(list, lookup));
        } else if (question instanceof ManagerOperation.ListPeers list) {
            return new Response.Peers(session, number, peers.peersAfter(list.after()));
        } else if (question instanceof ManagerOperation.ListOutgoing list) {
            return new Response.Outgoing(session, number, peers.outgoingAfter(list.after(), this::report));
        } else if (question instanceof ManagerOperation.ListPublicQueues list) {
            return new Response.PublicQueues(session, number, peers.publicQueuesAfter(list.after()));
        }
        return peers.locate(session, number, ((ManagerOperation.Locate) question).queue());
    }

    private QueueStatus report(Queue queue) {
        return QueueReport.of(queue, services);
    }

    private List<BranchStatus> branches(BranchOperation.ListBranches list) {
        if (list.ofAllUsers()) {
            permit.requireOnMachine(Right.RECOVER);
        }
        return services.prepared().after(list.after(), permit);
    }

    /** Its name and id are part of queue names, so anyone may know them. Its figures take a right on the machine. */
    private MachineStatus describeMachine() {
        OwnIdentity identity = services.world().identity();
        boolean seesAll = permit.maySee(queues.find(QueueName.DEAD_LETTER));
        Replication cluster = services.recorder().replication();
        return new MachineStatus(
                identity.id(),
                identity.name(),
                seesAll ? queues.quotas().machineBytes() : 0,
                seesAll ? queues.quotas().machineQuota() : QueueProperties.UNLIMITED,
                seesAll,
                identity.isOnline(),
                permit.isAdministrator(),
                seesAll ? load() : Load.HIDDEN,
                seesAll && cluster != null ? cluster.status() : ClusterStatus.NONE);
    }

    private Load load() {
        return new Load(
                services.world().time().uptimeMillis(),
                clients.connections(),
                services.dispatchers().consumers(),
                queues.count(),
                queues.messages(),
                queues.flow().arrivals(),
                queues.flow().departures(),
                services.recorder().isDiskFull(),
                services.recorder().isDiskLow());
    }

    private List<ConsumerStatus> consumersOf(Queue queue) {
        return clients.consumersOf(queue)
                .sorted(Comparator.comparingLong(ConsumerStatus::oldestHeldMillis)
                        .reversed())
                .limit(LIST_PAGE)
                .toList();
    }

    private List<QueueStatus> list(String after) {
        List<QueueStatus> page = new ArrayList<>();
        int names = 0;
        for (Iterator<Queue> rest = queues.after(after).filter(permit::maySee).iterator();
                rest.hasNext() && names < LIST_PAGE; ) {
            QueueStatus status = report(rest.next());
            page.add(status);
            names += 1 + status.subqueues().size();
        }
        return page;
    }

    private List<MemberStatus> members(QueueOperation.ListMembers list) {
        return services.topics().membersOf(Uses.requireTopic(lookup.visible(list.topic()))).stream()
                .filter(member -> permit.maySee(member.queue()))
                .skip(list.skipped())
                .limit(MEMBERS_PAGE)
                .map(member -> member.status(report(member.queue())))
                .toList();
    }
}
