/**
 * The calls under {@code /api}, each a thin face on the client.
 *
 * <p>Owns: leases and jobs, which end with the process.
 * <p>Threads: Jetty's run the calls, many at once. A timer ends leases, and each job has a thread.
 */
@NullMarked
package dev.lanner.web.api;

import org.jspecify.annotations.NullMarked;
