package dev.lanner.jms.message;

import java.io.ObjectInputFilter;
import org.jspecify.annotations.Nullable;

/** Watches one body being deserialized, and remembers why it stopped it. */
final class DeserializationGuard implements ObjectInputFilter {
    static final int DEPTH_MAX = 100;
    static final int REFERENCES_MAX = 5_000_000;

    /** A real element takes at least a byte, but a hash table is several times larger than its contents. */
    private static final int ELEMENTS_PER_BYTE_MAX = 4;

    private final AllowedClasses allowed;
    private final long elementsMax;
    private long elements;
    private @Nullable String refusal;

    DeserializationGuard(AllowedClasses allowed, int bodyBytes) {
        this.allowed = allowed;
        this.elementsMax = (long) bodyBytes * ELEMENTS_PER_BYTE_MAX;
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
                + type.getName() + wider + " to the connection URL.";
    }
}
