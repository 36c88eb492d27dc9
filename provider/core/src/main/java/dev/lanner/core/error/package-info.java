/**
 * The causes for which Lanner refuses or fails a call, the same through every interface.
 *
 * <p>Threads: immutable.
 */
@NullMarked
package dev.lanner.core.error;

import org.jspecify.annotations.NullMarked;
