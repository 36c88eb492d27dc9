/**
 * The queue manager's rules, as a deterministic state machine: requests in, journal records and responses out.
 *
 * <p>Owns: clients, sessions and transactions; its sub-packages own queues and delivery. It touches no file, socket or
 * system clock, and never blocks.
 * <p>Threads: one at a time drives it, so there are no locks.
 * <p>Promise: a change is confirmed only after its journal record is on disk.
 */
@NullMarked
package dev.lanner.manager.engine;

import org.jspecify.annotations.NullMarked;
