package dev.lanner.manager.offline;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.queue.StoredQueue;
import dev.lanner.manager.engine.security.StoredAccount;
import dev.lanner.manager.engine.transaction.StoredBranch;
import dev.lanner.manager.store.Change;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads and writes the engine's items as far as the tools need to. The layouts are in docs/store-format.md. */
final class Items {
    private Items() {}

    static Item.@Nullable Kind kindOf(byte[] item) {
        return item.length == 0 ? null : Item.Kind.of(item[0]);
    }

    static byte[] write(Item.Kind kind, Consumer<Encoder> fields) {
        var out = new Encoder(128);
        fields.accept(kind.begin(out));
        return out.toBytes();
    }

    /** The fields that say what an item is about, so that a store has one item of a kind for each. None is a secret. */
    static Map<String, Object> subjectOf(Item.Kind kind, byte[] item) {
        Decoder in = Item.fieldsOf(item);
        return switch (kind) {
            case TIME, COUNTERS, MACHINE, IDENTITY, RESTORE, BOOKMARK -> Map.of();
            case QUEUE, DELIVERY_MARKS, ROUTE -> Map.of("queueId", in.number());
            case SWEEP -> Map.of("shelves", in.list(Decoder::number));
            case SESSION -> inOrder("client", in.uuid().toString(), "session", in.number());
            case BRANCH -> Map.of("branch", BranchId.read(in).toString());
            case ACCOUNT -> Map.of("accountId", in.number());
            case GRANT -> inOrder("queueId", in.number(), "pattern", in.text(), "accountId", in.number());
            case MEMBER -> inOrder("topicId", in.number(), "queueId", in.number());
            case PEER -> Map.of("peer", in.text());
            case LEDGER -> Map.of("peerId", in.uuid().toString());
            case STREAM -> inOrder("peerId", in.uuid().toString(), "stream", in.number());
            case LISTING -> Map.of("host", ((PeerFrame.Listing) PeerFrame.read(in)).host());
            case MEMO -> inOrder("accountId", in.number(), "key", in.text());
        };
    }

    static List<StoredQueue> queuesIn(List<Change.AddItem> items) {
        return items.stream()
                .filter(item -> kindOf(item.bytes()) == Item.Kind.QUEUE)
                .map(item -> StoredQueue.read(Item.fieldsOf(item.bytes())))
                .toList();
    }

    /** Whether only a store with users has such an item. */
    static boolean showsUsers(byte[] item) {
        Item.Kind kind = kindOf(item);
        return (kind == Item.Kind.ACCOUNT
                        && !StoredAccount.read(Item.fieldsOf(item)).isGroup())
                || (kind == Item.Kind.QUEUE
                        && StoredQueue.read(Item.fieldsOf(item)).owner() != 0)
                || (kind == Item.Kind.RESTORE && Item.fieldsOf(item).bool());
    }

    /** The item as it goes into a copy, or null if it stays behind. A copy resumes no session. */
    static byte @Nullable [] restored(byte[] item) {
        Item.Kind kind = kindOf(item);
        if (kind == Item.Kind.BRANCH) {
            return write(kind, StoredBranch.read(Item.fieldsOf(item)).inCopy()::write);
        }
        return kind == Item.Kind.SESSION || kind == Item.Kind.RESTORE || kind == Item.Kind.BOOKMARK ? null : item;
    }

    private static Map<String, Object> inOrder(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }
}
