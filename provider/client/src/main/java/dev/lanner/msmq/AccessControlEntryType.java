package dev.lanner.msmq;

/** What an entry does to the rights that a user or a group has on a queue. */
public enum AccessControlEntryType {
    /** Adds these rights, and lifts a denial of them. */
    ALLOW,
    /** Allows exactly these rights. */
    SET,
    /** Beats whatever a group or a pattern allows. */
    DENY,
    /** Removes every allowance and denial, whichever rights are given. */
    REVOKE
}
