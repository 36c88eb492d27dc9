package dev.lanner.manager.engine;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.Memo;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.World;
import dev.lanner.manager.store.Contents;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The notes that commits have left for their users. When there are too many, the user with the most gives way. */
final class Memos {
    private static final int COUNT_MAX = 50_000;
    private static final long BYTES_MAX = 8 * 1024 * 1024;

    private final World world;
    private final Map<Long, Shelf> byUser = new LinkedHashMap<>();
    private int count;
    private long bytes;

    private final class Kept {
        final long user;
        final String key;
        final String value;
        final long until;
        final Item item = new Item(world.recorder(), Item.Kind.MEMO, this::write);

        Kept(long user, String key, String value, long until) {
            this.user = user;
            this.key = key;
            this.value = value;
            this.until = until;
        }

        int size() {
            return key.length() + value.length();
        }

        private void write(Encoder out) {
            out.number(user).text(key).text(value).number(until);
        }
    }

    private static final class Shelf {
        final Map<String, Kept> byKey = new HashMap<>();
        final NavigableSet<Kept> byEnd =
                new TreeSet<>(Comparator.<Kept>comparingLong(kept -> kept.until).thenComparing(kept -> kept.key));
        long bytes;

        /** Its part of whichever limit it is nearer to. */
        double share() {
            return Math.max((double) byKey.size() / COUNT_MAX, (double) bytes / BYTES_MAX);
        }
    }

    Memos(Contents contents, World world) {
        this.world = world;
        for (Item.Saved saved : Item.Kind.MEMO.in(contents)) {
            Decoder in = saved.fields();
            add(new Kept(in.number(), in.text(), in.text(), in.number())).item.succeed(saved);
        }
    }

    String read(long user, String key) {
        Kept kept = find(user, key);
        return kept == null || kept.until <= world.now() ? "" : kept.value;
    }

    void check(long user, Memo memo) {
        if (!read(user, memo.key()).equals(memo.expected())) {
            throw new LannerException(
                    ErrorCode.ALREADY_DONE, "Another commit has used the key %s.".formatted(Quoted.of(memo.key())));
        }
    }

    void keep(long user, Memo memo) {
        Kept earlier = find(user, memo.key());
        if (earlier != null) {
            drop(earlier);
        }
        if (memo.value().isEmpty()) {
            return;
        }
        var kept = new Kept(user, memo.key(), memo.value(), world.time().after(memo.keepMillis()));
        while (count >= COUNT_MAX || bytes + kept.size() > BYTES_MAX) {
            drop(Collections.max(byUser.values(), Comparator.comparingDouble(Shelf::share))
                    .byEnd
                    .first());
        }
        add(kept).item.save();
    }

    void housekeep() {
        for (Shelf shelf : List.copyOf(byUser.values())) {
            while (!shelf.byEnd.isEmpty() && shelf.byEnd.first().until <= world.now()) {
                drop(shelf.byEnd.first());
                world.recorder().closeIfLarge();
            }
        }
    }

    private @Nullable Kept find(long user, String key) {
        Shelf shelf = byUser.get(user);
        return shelf == null ? null : shelf.byKey.get(key);
    }

    private Kept add(Kept kept) {
        Shelf shelf = byUser.computeIfAbsent(kept.user, user -> new Shelf());
        shelf.byKey.put(kept.key, kept);
        shelf.byEnd.add(kept);
        account(1, kept, shelf);
        return kept;
    }

    private void drop(Kept kept) {
        Shelf shelf = Objects.requireNonNull(byUser.get(kept.user));
        shelf.byKey.remove(kept.key);
        shelf.byEnd.remove(kept);
        account(-1, kept, shelf);
        if (shelf.byKey.isEmpty()) {
            byUser.remove(kept.user);
        }
        kept.item.delete();
    }

    private void account(int sign, Kept kept, Shelf shelf) {
        count += sign;
        bytes += (long) sign * kept.size();
        shelf.bytes += (long) sign * kept.size();
    }
}
