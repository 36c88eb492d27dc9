package dev.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Client;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.MachineStatus;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.manager.QueueManager;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.List;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailoverTest {
    @TempDir
    Path folder;

    private Members members;

    @BeforeEach
    void makeMembers() {
        members = new Members(folder);
    }

    @AfterEach
    void stopMembers() {
        members.close();
    }

    @Test
    void everyKindOfStateOutlivesTheLeadersDiskAndClientsCarryOn() throws Exception {
        LannerConnectionFactory factory = members.start("abc").factory();
        Xid branch = BranchId.parse("1:0a:0b");
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED);
                XAJMSContext xa = factory.createXAContext();
                Client admin = members.connect()) {
            Queue orders = context.createQueue("orders");
            context.createProducer().send(orders, "tried once").send(orders, "untouched");
            context.commit();
            JMSConsumer consumer = context.createConsumer(orders);
            assertThat(consumer.receiveBody(String.class, 60_000)).isEqualTo("tried once");
            context.rollback();
            consumer.close();
            xa.getXAResource().start(branch, XAResource.TMNOFLAGS);
            xa.createProducer().send(orders, "prepared");
            xa.getXAResource().end(branch, XAResource.TMSUCCESS);
            xa.getXAResource().prepare(branch);
            admin.admin().setMachineQuota(1 << 30);
            MachineStatus before = admin.admin().machine();

            String leader = members.awaitInStep("abc").get(0);
            members.wipe(leader);

            MachineStatus after = admin.admin().machine();
            assertThat(List.of(after.id(), after.name(), after.quotaBytes()))
                    .isEqualTo(List.of(before.id(), before.name(), 1L << 30));
            assertThat(xa.getXAResource().recover(XAResource.TMSTARTRSCAN)).containsExactly(branch);
            xa.getXAResource().commit(branch, false);

            members.start(leader).makeLeader(leader, "abc");
            consumer = context.createConsumer(orders);
            Message first = consumer.receive(60_000);
            assertThat(first.getBody(String.class)).isEqualTo("tried once");
            assertThat(first.getIntProperty("JMSXDeliveryCount")).isEqualTo(2);
            assertThat(consumer.receiveBody(String.class, 60_000)).isEqualTo("untouched");
            assertThat(consumer.receiveBody(String.class, 60_000)).isEqualTo("prepared");
            assertThat(consumer.receiveNoWait()).isNull();
        }
    }

    @Test
    void singleServersDataBecomesAClusterThatNeedsAMajority() {
        try (var single = new LannerConnectionFactory("lanner:embedded:" + members.data("b") + "?createQueues=true");
                JMSContext context = single.createContext()) {
            context.createProducer().send(context.createQueue("orders"), "from before");
        }
        members.start("abc").makeLeader("c", "abc");

        try (JMSContext context = new LannerConnectionFactory(members.url().replace("60s", "6s")).createContext()) {
            Queue orders = context.createQueue("orders");
            assertThat(context.createConsumer(orders).receiveBody(String.class, 60_000))
                    .isEqualTo("from before");

            members.stop("a");
            members.stop("b");

            assertThatThrownBy(() -> context.createProducer().send(orders, "never confirmed"))
                    .isInstanceOf(JMSRuntimeException.class)
                    .hasMessageContaining("no majority, since it reaches 1 of the 3 members");
        }
        members.stop("c");
        assertThatThrownBy(() -> QueueManager.open(members.data("c")))
                .hasMessageContainingAll("belongs to a member of a cluster", "lanner store backup");
    }
}
