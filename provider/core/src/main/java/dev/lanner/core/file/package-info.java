/**
 * What it takes, on each system, for a file or its name to survive a power cut.
 *
 * <p>Threads: any, even one that has been interrupted.
 */
@NullMarked
package dev.lanner.core.file;

import org.jspecify.annotations.NullMarked;
