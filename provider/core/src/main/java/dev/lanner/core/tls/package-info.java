/**
 * Reads certificates and keys for both sides of a TLS link, with the JDK alone, because the client has no libraries.
 * Every failure is a {@link dev.lanner.core.error.ErrorCode#TLS_FAILED} that names the file and shows no secret.
 *
 * <p>Threads: any thread may call it. It reads files, so an event loop should not.
 */
@NullMarked
package dev.lanner.core.tls;

import org.jspecify.annotations.NullMarked;
