package dev.lanner.manager.engine.security;

/** Takes the lines of the audit log, on the thread that drives the engine, so it must not block. */
public interface Audit {
    /** The line has no time and no line break. */
    void record(String line);
}
