/**
 * Keeps bodies, entries and items on disk: a journal that is the truth, and an H2 index that follows it. This package
 * holds only what the engine sees, which is {@link dev.lanner.manager.store.Storage} and the values that pass through it.
 *
 * <p>A message is a list of changes. {@code live.Store} takes it, {@code ChangeCodec} makes it bytes, and
 * {@code journal.JournalWriter} writes and flushes them to a {@code disk}. Later {@code index.Indexer} reads them back into
 * the tables of {@code h2}, from which {@code live.Answers} finds the message again. Once it is removed,
 * {@code space.Reclaimer} gives its room back. The tools for a folder that is not open are in {@code stopped}.
 *
 * <p>Owns: the data folder. Knows nothing of queues, consumers or time.
 * <p>Threads: it starts none. {@code live.Store} says who may call what.
 */
@NullMarked
package dev.lanner.manager.store;

import org.jspecify.annotations.NullMarked;
