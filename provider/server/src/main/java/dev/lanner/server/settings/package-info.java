/**
 * The settings of {@code lanner server}. Each is defined once, in {@link dev.lanner.server.settings.Setting}, and that
 * gives its option, its variable and its key in the file.
 *
 * <p>Threads: they are read once, at the start, and never change.
 */
@NullMarked
package dev.lanner.server.settings;

import org.jspecify.annotations.NullMarked;
