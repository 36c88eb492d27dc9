package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.List;

/**
 * A user or a group. The two share one set of names, which are the same in any letter case.
 *
 * @param hasPassword false for a group, and for a user who logs in only by certificate
 * @param groups those that a user has been put in
 */
public record Account(String name, boolean isGroup, boolean hasPassword, List<String> groups) {
    public static final int NAME_LENGTH_MAX = 64;

    /** The group of every user. */
    public static final String EVERYONE = "everyone";

    /** The group whose members may do everything. */
    public static final String ADMINISTRATORS = "administrators";

    /** Whether this is a user in that group. */
    public boolean isIn(String group) {
        return !isGroup && (group.equals(EVERYONE) || groups.contains(group));
    }

    static Account read(Decoder in) {
        return new Account(in.text(), in.bool(), in.bool(), in.list(Decoder::text));
    }

    void write(Encoder out) {
        out.text(name).bool(isGroup).bool(hasPassword).list(groups, (group, to) -> to.text(group));
    }
}
