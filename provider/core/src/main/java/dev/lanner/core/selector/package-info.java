/**
 * Message selectors: their syntax and their three-valued logic. {@code docs/selectors.md} gives the rules.
 *
 * <p>Threads: a parsed selector is immutable. A parser lives within one call.
 */
@NullMarked
package dev.lanner.core.selector;

import org.jspecify.annotations.NullMarked;
