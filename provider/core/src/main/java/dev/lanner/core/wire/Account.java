package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import java.util.List;
import java.util.regex.Pattern;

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

    private static final Pattern NAME =
            Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._@-]{0,%d}".formatted(NAME_LENGTH_MAX - 1));

    /** The name as it is kept. Refuses one that no user or group may have. */
    public static String checkedName(String given) {
        String name = QueueName.foldCase(given);
        if (!NAME.matcher(name).matches() || name.length() > NAME_LENGTH_MAX) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s cannot name a user or a group. Start with a letter or a digit, and use up to %d of those and . _ @ -"
                            .formatted(Quoted.of(given), NAME_LENGTH_MAX));
        }
        return name;
    }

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
