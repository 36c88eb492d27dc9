package dev.lanner.core.wire;

/** Whether messages can leave for a peer, and if not, why. The order is on the wire. */
public enum LinkState {
    CONNECTED,
    CONNECTING,
    /** The last attempt failed, and another will follow. */
    WAITING,
    /** It has no URL, so it has to open the link. */
    LISTENING,
    /** The link is up, but the destination has no room. */
    FULL,
    PAUSED,
    /** This queue manager has been taken offline. */
    OFFLINE,
    /** The host is no longer a peer, nor in the directory. */
    NO_ROUTE
}
