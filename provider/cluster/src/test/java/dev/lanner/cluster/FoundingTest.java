package dev.lanner.cluster;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.cluster.raft.Voter;
import dev.lanner.cluster.replica.Replica;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoundingTest {
    @Test
    void founderNamesAMemberThatStoppedBeforeItJoinedAndGoesOnOnceItIsBack(@TempDir Path folder) throws IOException {
        try (var members = new Members(folder)) {
            MemberList list = MemberList.parse(members.list("abc"));
            Replica.found(new FileDisk(members.data("a")), StoreOptions.DEFAULT);
            String id = Voter.fresh("a", list.addressOf("a")).id();
            new MemberFolder(members.data("a"))
                    .save(new MemberFile(UUID.randomUUID(), id, MemberFile.Standing.FOUNDING, "hq", list, list));
            members.start("ab");

            var impatient = new Connector(LannerUrl.parse(members.url().replace("60s", "300ms")));
            await().atMost(Members.PATIENCE)
                    .untilAsserted(() -> assertThatThrownBy(impatient::connect)
                            .hasMessageContaining(
                                    "Member 'a' does not serve now: a new cluster needs every member (c at")
                            .hasMessageContaining(
                                    "Member 'b' does not serve now: it is waiting for the leader to take it in"));

            members.start("c").awaitInStep("abc");
        }
    }
}
