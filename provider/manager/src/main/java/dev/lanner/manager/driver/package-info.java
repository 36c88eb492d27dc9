/**
 * Gives the engine and the store their threads, clock and flushes.
 *
 * <p>Threads: the thread that brings a request drives the engine, under one lock, and flushes too while flushes are
 * quick. Background threads ring alarms, make the other flushes, do the store's work and recover from a failure.
 */
@NullMarked
package dev.lanner.manager.driver;

import org.jspecify.annotations.NullMarked;
