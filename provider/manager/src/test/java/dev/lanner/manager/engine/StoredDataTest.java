package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Reason;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.store.StoreOptions;
import dev.lanner.manager.store.disk.DiskFile;
import dev.lanner.manager.store.h2.IndexFile;
import dev.lanner.manager.store.live.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a store that format 1 wrote, with every kind of record in it. The file is never written again: a later format
 * adds one of its own, with {@code -Dnew-fixture=FILE}.
 */
class StoredDataTest {
    private final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void storeOfFormatOneOpensWhole(boolean withItsIndex) throws IOException {
        unpack("format-1.zip", withItsIndex);
        try (Store store = Store.open(rig.disk, StoreOptions.SMALL, () -> {})) {
            // A backup has the first, and the cluster's BookmarkTest keeps the bytes of the second.
            assertThat(EnumSet.complementOf(EnumSet.of(Item.Kind.RESTORE, Item.Kind.BOOKMARK)))
                    .allSatisfy(kind ->
                            assertThat(kind.in(store.contents())).as("%s", kind).isNotEmpty());
        }
        rig.start();
        WireClient owner = rig.client();

        assertThat(owner.inventory("orders", ""))
                .extracting(message -> Letter.textOf(message), QueuedMessage::parts)
                .containsExactly(tuple("urgent", 1), tuple("large", 2), tuple("asking", 1), tuple("delayed", 1));
        assertThat(owner.status("orders"))
                .extracting(status -> status.properties().label(), QueueStatus::waiting, QueueStatus::inDoubt)
                .containsExactly("Orders", 1L, 1L);
        assertThat(owner.texts("orders;poison")).containsExactly("poisoned");
        assertThat(owner.texts("orders;journal")).containsExactly("received");
        assertThat(owner.browse("system$;deadletter", ""))
                .extracting(Letter::textOf, QueuedMessage::reason)
                .containsExactly(tuple("expired", Reason.EXPIRED), tuple("purged", Reason.QUEUE_PURGED));
        assertThat(owner.browse("receipts", ""))
                .extracting(QueuedMessage::reason)
                .containsExactly(Reason.REACHED_QUEUE);
        assertThat(owner.texts("subscription:shop/audit")).containsExactly("news");
        assertThat(owner.texts("inbox")).containsExactly("forwarded");
        assertThat(owner.texts("outgoing:hq/sales")).containsExactly("waiting");
        assertThat(((Response.Text) owner.call(new SessionOperation.ReadMemo("key"))).text())
                .isEqualTo("value");

        owner.take(1, BranchStep.COMMIT);
        assertThat(owner.texts("orders;journal")).containsExactly("received", "in doubt");
        assertThat(owner.texts("inbox")).containsExactly("forwarded", "prepared");

        var clerk = new WireClient(rig, new UUID(1, 1));
        clerk.login = new Login("clerk", Users.PASSWORD);
        clerk.connect(false);
        assertThat(clerk.texts("inbox")).hasSize(2);
        Users.assertDenied(() -> clerk.texts("orders"));
    }

    /** It is a backup of the other fixture, and has never been started. */
    @Test
    void backupOfFormatOneOpensAsARestoredStore() throws IOException {
        unpack("format-1-backup.zip", true);
        try (Store store = Store.open(rig.disk, StoreOptions.SMALL, () -> {})) {
            assertThat(Item.Kind.RESTORE.in(store.contents())).hasSize(1);
        }
        rig.start();
        WireClient owner = rig.client();

        assertThat(owner.inventory("orders", ""))
                .extracting(message -> Letter.textOf(message))
                .containsExactly("urgent", "large", "asking", "delayed");
        assertThat(owner.status("orders").inDoubt()).isEqualTo(1);
        assertThat(owner.texts("orders;poison")).containsExactly("poisoned");
        assertThat(owner.texts("subscription:shop/audit")).containsExactly("news");
    }

    @Test
    @EnabledIfSystemProperty(named = "new-fixture", matches = ".+")
    void writesAFixtureThatEndsInACrash() throws IOException {
        var mesh = new Mesh(1);
        Mesh.Node shop = mesh.add("shop").knows(new PeerSettings("hq", "hq", "", List.of("head-office"), true));
        Mesh.Node hq = mesh.add("hq").knows(PeerSettings.at("shop", ""));
        forward(mesh, shop, hq);
        fill(shop.owner, shop.rig);
        shop.rig.cutPower();

        Path file = Path.of(System.getProperty("new-fixture"));
        try (var zip = new ZipOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
            for (String name : shop.rig.disk.names()) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(shop.rig.disk.bytesOf(name));
            }
        }
        assertThat(Files.size(file)).isLessThan(100_000);
    }

    private static void forward(Mesh mesh, Mesh.Node shop, Mesh.Node hq) {
        hq.owner.create("sales").create(".\\prices");
        shop.owner.create("inbox").send("sales@hq", Letter.of("sent"));
        hq.owner.send("inbox@shop", Letter.of("forwarded"));
        mesh.heal();
        mesh.nodes.values().forEach(node -> node.rig.tick());
        mesh.heal();
        shop.owner.send("sales@hq", Letter.of("waiting"));
        shop.rig.advance(100); // It leaves, but never arrives.
        mesh.takeDown(hq);
    }

    private static void fill(WireClient owner, Rig rig) {
        owner.call(new ManagerOperation.SetMachineQuota(1L << 30));
        owner.create("receipts")
                .create("scratch")
                .create("topic:news")
                .create("orders", QueueProperties.DEFAULT.withLabel("Orders").withJournal(true));
        owner.reader("topic:news", "", false, new Membership(Membership.Kind.DURABLE, "shop", "audit", ""));
        owner.send("topic:news", Letter.of("news"));
        owner.send("orders", Letter.of("received"), Letter.of("poisoned"), Letter.of("in doubt"));
        var reader = owner.reader("orders");
        reader.next();
        owner.await(owner.postCommit(new Memo("key", "", "value", Memo.KEEP_MILLIS_MAX)));
        owner.call(new MessageOperation.Poison(reader.next().ref()));
        owner.take(1, BranchStep.START);
        reader.next();
        owner.post("inbox", Letter.of("prepared"), true);
        owner.take(1, BranchStep.END, BranchStep.PREPARE);
        owner.send(
                "orders",
                Letter.of("expired").living(1).deadLetter(true),
                Letter.of("large").sized(300_000),
                Letter.of("urgent").priority(9),
                Letter.of("asking")
                        .with("JMSXGroupID", "g")
                        .with(PropertyNames.ACKNOWLEDGE, 15)
                        .with(PropertyNames.ADMIN_QUEUE, "receipts"),
                Letter.of("delayed").delayed(3_600_000));
        rig.advance(100);
        owner.send("scratch", Letter.of("purged").deadLetter(true));
        for (String user : List.of("root", "clerk")) {
            owner.call(
                    new ManagerOperation.Secure(new SecurityChange.AddUser(user, Users.hash(Users.PASSWORD), false)));
        }
        owner.call(new ManagerOperation.Secure(
                new SecurityChange.ChangeRights(SecurityChange.How.ALLOW, "clerk", Set.of(Right.PEEK), "inbox")));
        rig.restart(); // For a checkpoint.
        rig.client().post(new QueueOperation.PurgeQueue("scratch"), true); // Its sweep is cut short.
        rig.engine.endTurn();
        rig.flush();
    }

    private void unpack(String fixture, boolean withItsIndex) throws IOException {
        rig.cutPower();
        for (String name : rig.disk.names()) {
            rig.disk.delete(name);
        }
        try (var zip = new ZipInputStream(StoredDataTest.class.getResourceAsStream(fixture))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (withItsIndex || !entry.getName().equals(IndexFile.NAME)) {
                    try (DiskFile file = rig.disk.create(entry.getName())) {
                        byte[] bytes = zip.readAllBytes();
                        file.write(0, bytes, 0, bytes.length);
                    }
                }
            }
        }
    }
}
