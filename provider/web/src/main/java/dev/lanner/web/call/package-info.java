/**
 * One request and its answer: parameters as the OpenAPI file declares them, bodies within a memory budget, and errors.
 *
 * <p>Threads: a call belongs to the Jetty thread that runs it, and may block. Each connection can have a thread.
 */
@NullMarked
package dev.lanner.web.call;

import org.jspecify.annotations.NullMarked;
