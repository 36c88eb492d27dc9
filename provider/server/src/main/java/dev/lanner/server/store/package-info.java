/**
 * The commands that back up, check and salvage a data folder. They are no API.
 *
 * <p>Threads: the main thread.
 */
@NullMarked
package dev.lanner.server.store;

import org.jspecify.annotations.NullMarked;
