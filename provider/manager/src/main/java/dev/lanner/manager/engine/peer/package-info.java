/**
 * Store-and-forward between queue managers, and their directory.
 *
 * <p>Owns: peers and their links, the sending end of each outgoing queue ({@code Outflow}) and its receiving end on the
 * other side ({@code Inflow}). It opens no socket: it asks for a {@link dev.lanner.manager.engine.peer.Call}.
 *
 * <p>Threads: only the thread that drives the engine.
 *
 * <p>Promise: a message leaves its outgoing queue only when the peer has stored or refused it, and the peer stores with
 * it the key by which it knows the message again.
 */
@NullMarked
package dev.lanner.manager.engine.peer;

import org.jspecify.annotations.NullMarked;
