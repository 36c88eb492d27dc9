/**
 * The Jakarta Connectors adapter and its administered destinations. {@code docs/resource-adapter.md} is the manual. The rules
 * of Jakarta Messaging are in {@link dev.lanner.jms}; these packages hold only those of Jakarta Connectors.
 *
 * <p>Threads: the server sets the properties on one thread, and may then call from any.
 */
@NullMarked
package dev.lanner.ra;

import org.jspecify.annotations.NullMarked;
