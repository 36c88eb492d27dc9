package dev.lanner.manager.engine.base;

/** The engine's only ways to affect or observe anything outside itself. */
public record World(Recorder recorder, Time time, Counters counters, Memory memory, OwnIdentity identity) {
    public long now() {
        return time.now();
    }

    public Room room() {
        return memory.room();
    }
}
