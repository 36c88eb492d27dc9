/**
 * Transactions: a session's local one, and XA branches.
 *
 * <p>Owns: work that is not yet committed, and the state table of XA, which {@link
 * dev.lanner.manager.engine.transaction.Branches} alone decides.
 *
 * <p>Threads: only the thread that drives the engine.
 *
 * <p>Promise: a prepared branch stays until its coordinator or an operator decides it.
 */
@NullMarked
package dev.lanner.manager.engine.transaction;

import org.jspecify.annotations.NullMarked;
