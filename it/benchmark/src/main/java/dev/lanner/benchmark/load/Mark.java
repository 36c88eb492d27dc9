package dev.lanner.benchmark.load;

/** The clock and the counts at one moment. */
record Mark(long timeNs, long operations, long flushes) {
    static Mark at(long operations) {
        return new Mark(System.nanoTime(), operations, Disk.flushes());
    }

    double secondsSince(Mark start) {
        return (timeNs - start.timeNs) / 1e9;
    }

    double rateSince(Mark start) {
        return (operations - start.operations) / secondsSince(start);
    }

    Sample since(Mark start, Figure figure) {
        return since(start, figure, true);
    }

    Sample since(Mark start, Figure figure, boolean flat) {
        double flushesEach = (flushes - start.flushes) / (double) (operations - start.operations);
        return new Sample(figure, rateSince(start), flushesEach, flat);
    }
}
