package dev.lanner.manager.engine.security;

import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A user or a group. Rights name it by its id, which is never used again, so a later namesake inherits nothing. */
final class Principal {
    static final long NOBODY = 0;
    static final long EVERYONE = 1;
    static final long ADMINISTRATORS = 2;

    final long id;
    final String name;
    final boolean isGroup;
    final Set<Long> groups = new TreeSet<>();
    final Item item;
    PasswordHash password = PasswordHash.NONE;

    /** The fingerprint of the password, once it has matched in this run. */
    byte @Nullable [] verified;

    // The item calls this principal only later.
    @SuppressWarnings("NullAway")
    Principal(long id, String name, boolean isGroup, Recorder recorder) {
        this.id = id;
        this.name = name;
        this.isGroup = isGroup;
        item = new Item(recorder, Item.Kind.ACCOUNT, this::write);
    }

    static Principal restore(Item.Saved saved, Recorder recorder) {
        StoredAccount stored = StoredAccount.read(saved.fields());
        var principal = new Principal(stored.id(), stored.name(), stored.isGroup(), recorder);
        principal.password = stored.password();
        principal.groups.addAll(stored.groups());
        principal.item.succeed(saved);
        return principal;
    }

    boolean isAdministrator() {
        return groups.contains(ADMINISTRATORS);
    }

    /** Whether this user is that principal, or a member of it. */
    boolean actsAs(long principal) {
        return principal == id || principal == EVERYONE || groups.contains(principal);
    }

    private void write(Encoder out) {
        new StoredAccount(id, name, isGroup, password, List.copyOf(groups)).write(out);
    }
}
