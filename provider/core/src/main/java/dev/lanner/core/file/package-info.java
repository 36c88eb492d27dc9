/**
 * How files differ between systems: what lets one survive a power cut, and how its text is encoded.
 *
 * <p>Threads: any, even one that has been interrupted.
 */
@NullMarked
package dev.lanner.core.file;

import org.jspecify.annotations.NullMarked;
