package dev.lanner.manager.engine;

/** Where the time comes from. */
public interface Clock {
    long monotonicMillis();

    long wallMillis();
}
