/**
 * Who a link is, and what it may do.
 *
 * <p>Owns: users, groups, rights and the back-off of failed logins. Every command reaches its queue through {@link
 * dev.lanner.manager.engine.security.Lookup}, which is the one check.
 *
 * <p>Threads: only the thread that drives the engine. Slow hashes run elsewhere, and come back as turns.
 */
@NullMarked
package dev.lanner.manager.engine.security;

import org.jspecify.annotations.NullMarked;
