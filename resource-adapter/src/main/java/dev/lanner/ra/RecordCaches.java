package dev.lanner.ra;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Java 17 keeps, in static fields, the types of the last record whose {@code equals}, {@code hashCode} or
 * {@code toString} it linked. If that is one of ours, the undeployed adapter's class loader stays.
 */
final class RecordCaches {
    private RecordCaches() {}

    /** Links the three methods for a class of the JDK, which takes our place. */
    static void displace() {
        try {
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(
                        MethodHandles.lookup(),
                        method,
                        MethodHandle.class,
                        String.class,
                        "value",
                        MethodHandles.identity(String.class));
            }
        } catch (Throwable failure) {
            System.getLogger("dev.lanner.ra").log(System.Logger.Level.DEBUG, "Left the JDK's caches alone.", failure);
        }
    }
}
