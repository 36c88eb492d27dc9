package dev.lanner.manager.store;

/**
 * A message's place on a shelf. A shelf is a list of entries in key order; the engine builds queues from shelves.
 *
 * @param key positive, and unique on its shelf
 * @param bodies the message's parts, in order
 * @param bytes their total size
 * @param wakeAt when the engine wants to see this entry again, or 0 for never
 * @param idTag a digest of the message id, for {@link Query.Tag}
 * @param correlationTag a digest of the correlation id, or 0 if there is none
 * @param state a few bytes that only the engine reads
 */
public record Entry(
        long id,
        long shelf,
        long key,
        long[] bodies,
        int bytes,
        long wakeAt,
        long idTag,
        long correlationTag,
        byte[] state) {}
