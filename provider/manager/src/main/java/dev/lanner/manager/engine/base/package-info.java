/**
 * What every part of the engine stands on: the open journal record, time, counters, the budget for message bytes, and
 * the room for what clients have open.
 *
 * <p>Threads: only the thread that drives the engine.
 */
@NullMarked
package dev.lanner.manager.engine.base;

import org.jspecify.annotations.NullMarked;
