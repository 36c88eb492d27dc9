package dev.lanner.jms;

import dev.lanner.core.message.PropertyNames;

/** The names of Lanner's own message properties. Selectors can use all of them. */
public final class LannerProperties {
    /**
     * A boolean that a sender may set: whether the message moves to the dead-letter queue if it expires, or its queue
     * is purged or deleted.
     */
    public static final String DEAD_LETTER = PropertyNames.DEAD_LETTER;

    /** A String on a message from a poison or dead-letter queue that says why it is there, such as {@code EXPIRED}. */
    public static final String REASON = PropertyNames.REASON;

    /** An int that comes with {@link #REASON}: MSMQ's class number for that reason. */
    public static final String CLASS = PropertyNames.CLASS;

    private LannerProperties() {}
}
