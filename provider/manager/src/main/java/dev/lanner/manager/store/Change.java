package dev.lanner.manager.store;

import dev.lanner.core.bytes.Decoder;

/**
 * One step of a journal record. Bodies, entries and items are facts: each is added once, under a new id from
 * {@link Storage#newId}, and never altered. To change one, a record removes it and then adds its successor.
 */
public sealed interface Change {
    /** Of the fact that it adds or removes. */
    long id();

    /** Reads one as the journal holds it. */
    static Change read(Decoder in) {
        return ChangeCodec.decode(in);
    }

    /**
     * One part of a message. It lives until a record ends with its last entry removed, until it is abandoned, or
     * until the store is opened with no entry naming it. Several entries may share it.
     */
    record AddBody(long id, byte[] bytes) implements Change {}

    /** Frees a body that no entry has named. */
    record AbandonBody(long id) implements Change {}

    record AddEntry(Entry entry) implements Change {
        @Override
        public long id() {
            return entry.id();
        }
    }

    record RemoveEntry(long id, long shelf, long key) implements Change {}

    /** A small piece of the engine's state, such as a queue's settings. All items are loaded at start-up. */
    record AddItem(long id, byte[] bytes) implements Change {}

    record RemoveItem(long id) implements Change {}
}
