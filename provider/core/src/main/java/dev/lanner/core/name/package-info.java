/**
 * Queue names: how they are spelled, when two are equal, and how an error shows a name.
 *
 * <p>Threads: immutable.
 */
@NullMarked
package dev.lanner.core.name;

import org.jspecify.annotations.NullMarked;
