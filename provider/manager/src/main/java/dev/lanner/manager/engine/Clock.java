package dev.lanner.manager.engine;

/** Where the time comes from. */
public interface Clock {
    Clock SYSTEM = new Clock() {
        @Override
        public long monotonicMillis() {
            return Math.floorDiv(System.nanoTime(), 1_000_000);
        }

        @Override
        public long wallMillis() {
            return System.currentTimeMillis();
        }
    };

    long monotonicMillis();

    long wallMillis();
}
