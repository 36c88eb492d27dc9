package dev.lanner.manager.store.journal;

/**
 * Where writing resumes.
 *
 * @param epoch above that of every batch in the segment
 * @param sealed whether a later batch vouches for every batch that holds records
 */
public record Tail(Segment segment, int offset, int epoch, boolean sealed) {}
