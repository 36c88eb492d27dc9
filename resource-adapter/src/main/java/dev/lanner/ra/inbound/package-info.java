/**
 * Delivery to message-driven beans. Retries, back-off and poison messages are left to the queue manager.
 *
 * <p>Threads: each worker runs on a thread of the server, and owns one session and one endpoint. Any thread may end an
 * activation or a worker.
 */
@NullMarked
package dev.lanner.ra.inbound;

import org.jspecify.annotations.NullMarked;
