package dev.lanner.msmq;

/** Whether a peek stays on a {@link Cursor}'s message or goes on to the next. */
public enum PeekAction {
    CURRENT,
    NEXT
}
