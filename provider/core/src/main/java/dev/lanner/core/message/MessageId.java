package dev.lanner.core.message;

import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names a message wherever it travels: the queue manager that it was sent through, and a number from that manager. */
public record MessageId(UUID manager, long counter) {
    private static final String PREFIX = "ID:";
    private static final int SEPARATOR_AT = PREFIX.length() + 36;

    /** The id that has this {@link #toString}, or null if none has. */
    public static @Nullable MessageId parse(String text) {
        if (text.length() <= SEPARATOR_AT) {
            return null;
        }
        try {
            MessageId id = new MessageId(
                    UUID.fromString(text.substring(PREFIX.length(), SEPARATOR_AT)),
                    Long.parseUnsignedLong(text, SEPARATOR_AT + 1, text.length(), 10));
            return id.toString().equals(text) ? id : null;
        } catch (IllegalArgumentException notAnId) {
            return null;
        }
    }

    /** Like {@link #parse}, but in any letter case, and also without {@code ID:}, as MSMQ writes it. */
    public static @Nullable MessageId inAnySpelling(String text) {
        boolean prefixed = text.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
        return parse(PREFIX + text.substring(prefixed ? PREFIX.length() : 0).toLowerCase(Locale.ROOT));
    }

    /** What {@link MessageView#idTag} gives for the message with this id. */
    public long tag() {
        return Tags.ofId(manager.getMostSignificantBits(), manager.getLeastSignificantBits(), counter);
    }

    /** {@code ID:<guid>\<counter>} */
    @Override
    public String toString() {
        return PREFIX + manager + "\\" + Long.toUnsignedString(counter);
    }
}
