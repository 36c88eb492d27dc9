/**
 * Decides which consumer or browser gets which message, and when.
 *
 * <p>Owns: leases, credit and recalls, and the rule that no frame leaves before what it depends on is durable.
 * <p>Threads: only the thread that drives the engine.
 */
@NullMarked
package dev.lanner.manager.engine.delivery;

import org.jspecify.annotations.NullMarked;
