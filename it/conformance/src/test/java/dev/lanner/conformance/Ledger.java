package dev.lanner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** What the calls of many threads have said about each message. */
final class Ledger {
    /** A send must not end so. */
    static final String NO_WORD = "no word";

    private final Map<String, Story> stories = new ConcurrentHashMap<>();
    private final AtomicInteger numbers = new AtomicInteger();

    private static final class Story {
        volatile String sent = NO_WORD;
        final AtomicInteger unflagged = new AtomicInteger();
        final List<String> receipts = new CopyOnWriteArrayList<>();

        boolean isSound() {
            if (unflagged.get() > 1) {
                return false;
            }
            long certain = receipts.stream().filter(Outcomes.OK::equals).count();
            return switch (sent) {
                case Outcomes.OK -> certain <= 1 && !receipts.isEmpty();
                case Outcomes.UNKNOWN -> certain <= 1;
                default -> receipts.isEmpty() && !sent.equals(NO_WORD);
            };
        }

        @Override
        public String toString() {
            return "sent: " + sent + ", received: " + receipts + ", seen as new: " + unflagged;
        }
    }

    String newText() {
        String text = Integer.toString(numbers.incrementAndGet());
        stories.put(text, new Story());
        return text;
    }

    void sent(String text, String outcome) {
        stories.get(text).sent = outcome;
    }

    /** Any outcome but these two has put the message back. */
    void received(String text, String outcome) {
        if (outcome.equals(Outcomes.OK) || outcome.equals(Outcomes.UNKNOWN)) {
            stories.get(text).receipts.add(outcome);
        }
    }

    void seen(String text, boolean redelivered) {
        stories.get(text).unflagged.addAndGet(redelivered ? 0 : 1);
    }

    int size() {
        return stories.size();
    }

    /** Once the queue is empty. */
    void assertNothingIsLostDoubledOrMisreported() {
        assertThat(stories.entrySet().stream()
                        .filter(entry -> !entry.getValue().isSound())
                        .limit(10))
                .isEmpty();
    }
}
