/**
 * What both directions use: the links to queue managers and their logins, the XA resource, recovery, and the checks of settings.
 *
 * <p>Threads: any thread may call anything.
 */
@NullMarked
package dev.lanner.ra.shared;

import org.jspecify.annotations.NullMarked;
