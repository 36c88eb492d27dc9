package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.logging.LogManager;

/** What Jazzer calls. Jazzer itself reports exceptions, stack overflows and hangs, and this adds the bound on memory. */
public final class Fuzzer {
    private static final long BYTES_PER_INPUT_BYTE_MAX = 10_000;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static Target target;

    private Fuzzer() {}

    public static void fuzzerInitialize(String[] arguments) throws Exception {
        LogManager.getLogManager().reset();
        target = Targets.named(arguments[0]).make();
        target.check(target.seeds().get(0)); // Instrumenting the classes must not count as the first input's hang.
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        long bytesMax = target.fixedBytesMax() + BYTES_PER_INPUT_BYTE_MAX * input.length;
        if (bytesAllocatedFor(input) > bytesMax) {
            long bytes = bytesAllocatedFor(input); // The first run may have loaded classes.
            require(bytes <= bytesMax, "An input of " + input.length + " bytes allocated " + bytes);
        }
    }

    private static long bytesAllocatedFor(byte[] input) throws Exception {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        target.check(input);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
