package dev.lanner.manager.engine.security;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.PasswordHash;
import java.util.List;

/** A user or a group as its item holds it. */
public record StoredAccount(long id, String name, boolean isGroup, PasswordHash password, List<Long> groups) {
    /** The highest id of the groups that are built in, and have no item. */
    public static final long BUILT_IN_MAX = Principal.ADMINISTRATORS;

    public static StoredAccount read(Decoder in) {
        return new StoredAccount(in.number(), in.text(), in.bool(), PasswordHash.read(in), in.list(Decoder::number));
    }

    /** Turns logins on, although nobody can log in as it until it is given a password. */
    public static StoredAccount lockedAdministrator(long id, String name) {
        return new StoredAccount(id, name, false, PasswordHash.NONE, List.of(Principal.ADMINISTRATORS));
    }

    public void write(Encoder out) {
        password.write(out.number(id).text(name).bool(isGroup)).list(groups, (group, to) -> to.number(group));
    }

    public boolean isAdministrator() {
        return groups.contains(Principal.ADMINISTRATORS);
    }
}
