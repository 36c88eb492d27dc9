/**
 * Turns values into message bodies and back, in the formats that MSMQ programs use. Knows nothing of queues.
 *
 * <p>Threads: every formatter is immutable, so any thread may use one.
 * <p>Promise: a body chooses only among classes that the reader named. A value that does not fit is refused,
 * except that the binary formats cut times to .NET's 100 ns.
 */
@NullMarked
package dev.lanner.msmq.format;

import org.jspecify.annotations.NullMarked;
