/**
 * JTA outside an application server. {@link dev.lanner.narayana.Jta} is the way in.
 *
 * <p>Owns: Narayana's settings, the names of resources, and their enlistment and recovery.
 * <p>Threads: any. Narayana's own threads scan for recovery, and roll back transactions that time out.
 */
@NullMarked
package dev.lanner.narayana;

import org.jspecify.annotations.NullMarked;
