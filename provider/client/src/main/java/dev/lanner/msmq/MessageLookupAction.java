package dev.lanner.msmq;

/** Which message a lookup id leads to. {@code FIRST} and {@code LAST} ignore the id. */
public enum MessageLookupAction {
    CURRENT,
    NEXT,
    PREVIOUS,
    FIRST,
    LAST
}
