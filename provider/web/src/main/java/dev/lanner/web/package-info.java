/**
 * The HTTP port of a queue manager in this JVM.
 *
 * <p>Threads: Jetty's threads run the requests, many at once.
 */
@NullMarked
package dev.lanner.web;

import org.jspecify.annotations.NullMarked;
