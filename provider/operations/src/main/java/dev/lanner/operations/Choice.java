package dev.lanner.operations;

import dev.lanner.core.selector.Selector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a queue's messages are meant.
 *
 * @param selector empty for all
 * @param lookupIds if not null, exactly these
 * @param limit at most so many are looked at
 */
public record Choice(String selector, @Nullable List<Long> lookupIds, long limit) {
    public static final Choice ALL = matching("");

    public Choice {
        Selector.parse(selector);
        lookupIds = lookupIds == null
                ? null
                : lookupIds.stream().distinct().sorted().toList();
    }

    public static Choice matching(String selector) {
        return new Choice(selector, null, Long.MAX_VALUE);
    }

    public static Choice of(List<Long> lookupIds) {
        return new Choice("", lookupIds, Long.MAX_VALUE);
    }

    public Choice atMost(long count) {
        return new Choice(selector, lookupIds, count);
    }

    boolean takesAll() {
        return selector.isBlank() && lookupIds == null;
    }
}
