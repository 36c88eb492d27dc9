package dev.lanner.core.selector;

import dev.lanner.core.message.PropertyNames;
import org.jspecify.annotations.Nullable;

/** A property that the queue manager supplies. */
record Supplied(String name) implements Expression {
    @Override
    public Kind kind() {
        return switch (name) {
            case PropertyNames.REASON, PropertyNames.USER_ID -> Kind.TEXT;
            case PropertyNames.FIRST_IN_TRANSACTION, PropertyNames.LAST_IN_TRANSACTION, PropertyNames.ENCRYPTED ->
                Kind.ANY;
            default -> Kind.NUMBER;
        };
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        return candidate.queued().supplied(name);
    }
}
