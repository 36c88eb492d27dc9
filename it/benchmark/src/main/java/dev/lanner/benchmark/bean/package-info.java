/**
 * The application that runs in WildFly or Payara, which is the same for every provider. Each bean has its own queue.
 *
 * <p>Threads: the server's deliver to the bean. The servlet starts the threads that send and hold the clock.
 */
@NullMarked
package dev.lanner.benchmark.bean;

import org.jspecify.annotations.NullMarked;
