/**
 * How each provider is started, tuned and reached. All flush persistent sends and commits before confirming them.
 *
 * <p>A JVM has only one provider's libraries, so only that provider's class may name their types.
 * <p>Threads: the main thread of a child JVM.
 */
@NullMarked
package dev.lanner.benchmark.provider;

import org.jspecify.annotations.NullMarked;
