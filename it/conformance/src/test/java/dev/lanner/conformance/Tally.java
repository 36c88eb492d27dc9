package dev.lanner.conformance;

import dev.lanner.core.error.ErrorCode;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What senders were told, to compare with what arrives. */
final class Tally {
    private final AtomicInteger next = new AtomicInteger();
    private final Set<String> confirmed = ConcurrentHashMap.newKeySet();
    private final Set<String> unknown = ConcurrentHashMap.newKeySet();

    interface Send {
        void send(String number) throws Exception;
    }

    /**
     * @param lost confirmed, and did not arrive
     * @param unexpected arrived, though its send had failed with a known outcome or was never made
     */
    record Faults(List<String> lost, List<String> duplicated, List<String> unexpected) {
        static final Faults NONE = new Faults(List.of(), List.of(), List.of());
    }

    /** Sends a new number, once, and says whether that was confirmed. */
    boolean attempt(Send sender) {
        String number = Integer.toString(next.getAndIncrement());
        try {
            sender.send(number);
            return confirmed.add(number);
        } catch (Exception failure) {
            if (isUnknown(failure)) {
                unknown.add(number);
            }
            return false;
        }
    }

    int confirmed() {
        return confirmed.size();
    }

    Faults compareWith(List<String> arrivals) {
        Set<String> arrived = new HashSet<>();
        List<String> duplicated = new ArrayList<>();
        for (String number : arrivals) {
            if (!arrived.add(number)) {
                duplicated.add(number);
            }
        }
        return new Faults(
                confirmed.stream().filter(number -> !arrived.contains(number)).toList(),
                duplicated,
                arrived.stream()
                        .filter(number -> !confirmed.contains(number) && !unknown.contains(number))
                        .toList());
    }

    private static boolean isUnknown(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .anyMatch(cause -> cause instanceof JMSException jms
                        && ErrorCode.OUTCOME_UNKNOWN.name().equals(jms.getErrorCode()));
    }
}
