/**
 * Calls between members: one request and one answer at a time on each link, always over TLS with the cluster's key.
 *
 * <p>Owns: the sockets. Knows nothing of what a request means.
 * <p>Threads: a call blocks its own thread, and each link that comes in has a thread.
 */
@NullMarked
package dev.lanner.cluster.link;

import org.jspecify.annotations.NullMarked;
