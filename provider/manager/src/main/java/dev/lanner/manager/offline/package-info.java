/**
 * Works on data folders that no queue manager has open: verifies, dumps and salvages them, and writes backups.
 *
 * <p>Owns: the folders that it creates. It never changes the one that it reads. For the command line, not for
 * applications.
 * <p>Threads: it starts none, and each object belongs to the thread that made it.
 */
@NullMarked
package dev.lanner.manager.offline;

import org.jspecify.annotations.NullMarked;
