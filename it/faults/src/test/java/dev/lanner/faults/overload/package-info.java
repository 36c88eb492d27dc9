/**
 * Asks a real server with a heap of 256 MiB for more than it can hold. It must slow down or refuse, lose nothing, keep
 * serving a bystander, and get its memory back. The Maven profile {@code overload} runs this, on Linux.
 */
package dev.lanner.faults.overload;
