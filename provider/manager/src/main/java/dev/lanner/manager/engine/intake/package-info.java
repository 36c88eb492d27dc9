/**
 * How a message gets in, from a client or from a peer: which queues its name stands for, whether they take it, and what
 * its sender asks for.
 *
 * <p>Threads: only the thread that drives the engine.
 */
@NullMarked
package dev.lanner.manager.engine.intake;

import org.jspecify.annotations.NullMarked;
