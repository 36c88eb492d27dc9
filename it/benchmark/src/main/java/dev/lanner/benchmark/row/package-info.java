/**
 * Says what is measured: the rows of {@code rows.txt} and their settings.
 *
 * <p>Threads: any, because all of it is immutable.
 */
@NullMarked
package dev.lanner.benchmark.row;

import org.jspecify.annotations.NullMarked;
