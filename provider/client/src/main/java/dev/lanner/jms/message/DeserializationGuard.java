package dev.lanner.jms.message;

import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches one body being deserialized, and remembers why it stopped it. */
final class DeserializationGuard implements ObjectInputFilter {
    static final int DEPTH_MAX = 100;
    static final int REFERENCES_MAX = 5_000_000;

    /** A real element takes at least a byte, but a hash table is several times larger than its contents. */
    private static final int ELEMENTS_PER_BYTE_MAX = 4;

    /** Leaves room for honest sharing, such as one list in thousands of maps. */
    private static final int VISITS_PER_BYTE_MAX = 1000;

    private final AllowedClasses allowed;
    private final long elementsMax;
    private final long visitsMax;

    /** For each finished collection, how many objects its hashCode would visit. */
    private final IdentityHashMap<Object, Long> visits = new IdentityHashMap<>();

    private long elements;
    private @Nullable String refusal;

    DeserializationGuard(AllowedClasses allowed, int bodyBytes) {
        this.allowed = allowed;
        this.elementsMax = (long) bodyBytes * ELEMENTS_PER_BYTE_MAX;
        this.visitsMax = (long) bodyBytes * VISITS_PER_BYTE_MAX;
    }

    @Nullable
    String refusal() {
        return refusal;
    }

    @Override
    public Status checkInput(FilterInfo step) {
        elements += Math.max(0, step.arrayLength());
        if (refusal == null) {
            refusal = judge(step);
        }
        return refusal == null ? Status.ALLOWED : Status.REJECTED;
    }

    /**
     * Sees each object before a set or map hashes it. A few kilobytes of collections that share each other can take
     * years to hash, and stay within every other limit.
     */
    void checkFinished(Object object) throws InvalidObjectException {
        long count = visitsWithin(object);
        if (count > visitsMax) {
            refusal = "its collections share each other so much that they unfold to " + count
                    + " elements, but the limit for a body of this size is " + visitsMax + ".";
            throw new InvalidObjectException(refusal);
        }
        if (count > 0) {
            visits.put(object, count + 1);
        }
    }

    private long visitsWithin(Object object) {
        if (!isOfJavaUtil(object)) {
            return 0;
        }
        try {
            if (object instanceof Map<?, ?> map) {
                return visitsOf(map.keySet()) + visitsOf(map.values());
            }
            if (object instanceof Map.Entry<?, ?> entry) {
                return visitsOf(Arrays.asList(entry.getKey(), entry.getValue()));
            }
            return object instanceof Collection<?> collection ? visitsOf(collection) : 0;
        } catch (RuntimeException unfinished) {
            // A view of a collection that is still being read, in a cycle. It cannot be hashed yet either.
            return 0;
        }
    }

    private long visitsOf(Collection<?> members) {
        long count = 0;
        for (Object member : members) {
            // Hashing an object by its identity for the first time is slow, and only these can be in the map.
            count += member != null && isOfJavaUtil(member) ? visits.getOrDefault(member, 1L) : 1;
        }
        return count;
    }

    private static boolean isOfJavaUtil(Object object) {
        // Most are strings, for which the first test is enough.
        return !(object instanceof String) && object.getClass().getPackageName().equals("java.util");
    }

    private @Nullable String judge(FilterInfo step) {
        if (step.depth() > DEPTH_MAX) {
            return "it nests more than " + DEPTH_MAX + " levels deep. Send a flatter object.";
        }
        if (step.references() > REFERENCES_MAX) {
            return "it has more than " + REFERENCES_MAX + " references. Send it in several messages.";
        }
        if (elements > elementsMax) {
            return "its arrays claim " + elements + " elements, but the limit for a body of this size is " + elementsMax
                    + ".";
        }
        Class<?> type = step.serialClass();
        while (type != null && type.isArray()) {
            type = type.getComponentType();
        }
        if (type == null || allowed.allows(type)) {
            return null;
        }
        String wider = type.getPackageName().isEmpty() ? "" : " or allowedClasses=" + type.getPackageName() + ".**";
        return "the class " + type.getName() + " is not allowed. If you trust this queue's senders, add allowedClasses="
                + type.getName() + wider + " to " + allowed.source() + ".";
    }
}
