/**
 * The client's half of {@code docs/protocol.md} as a state machine: responses and calls go in, and requests come out in
 * a {@link dev.lanner.client.protocol.RequestOutbox}. It never waits, touches no socket, and is given its clock.
 *
 * <p>Threads: one at a time. In a live connection that is whichever thread holds the exchange's lock.
 */
@NullMarked
package dev.lanner.client.protocol;

import org.jspecify.annotations.NullMarked;
