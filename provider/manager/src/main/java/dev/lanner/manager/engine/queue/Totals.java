package dev.lanner.manager.engine.queue;

import dev.lanner.manager.store.Contents;

/** A queue's counts, kept as messages come and go so that reading them costs nothing at any depth. */
public final class Totals {
    private final Quotas quotas;
    private long messages;
    private long bytes;
    private long waiting;
    private long express;
    private long inDoubt;

    Totals(Quotas quotas) {
        this.quotas = quotas;
    }

    public long messages() {
        return messages;
    }

    public long bytes() {
        return bytes;
    }

    /** Messages that wait for their delivery time or a retry. */
    public long waiting() {
        return waiting;
    }

    /** Messages that a prepared XA branch has received. */
    public long inDoubt() {
        return inDoubt;
    }

    boolean hasExpress() {
        return express > 0;
    }

    void add(Contents.Shelf shelf, boolean isWaiting) {
        messages += shelf.entries();
        bytes += shelf.bytes();
        quotas.count(shelf.bytes());
        waiting += isWaiting ? shelf.entries() : 0;
    }

    void addInDoubt(int sign, Message message) {
        add(sign, message, false);
        inDoubt += sign;
    }

    /** Counts a message in, with sign 1, or out, with sign -1. */
    void add(int sign, Message message, boolean isWaiting) {
        messages += sign;
        bytes += (long) sign * message.bytes();
        quotas.count((long) sign * message.bytes());
        waiting += isWaiting ? sign : 0;
        express += message.isExpress() ? sign : 0;
    }
}
