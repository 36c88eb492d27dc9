/**
 * The commands for users, groups and rights. They are no API.
 *
 * <p>Threads: the main thread.
 */
@NullMarked
package dev.lanner.server.access;

import org.jspecify.annotations.NullMarked;
