package dev.lanner.core.selector;

import org.jspecify.annotations.Nullable;

/** A property that the sender set. A missing one is unknown. */
record Property(byte[] nameUtf8) implements Expression {
    @Override
    public Kind kind() {
        return Kind.ANY;
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        return candidate.message().property(nameUtf8);
    }
}
