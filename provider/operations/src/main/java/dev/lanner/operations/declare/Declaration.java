package dev.lanner.operations.declare;

import dev.lanner.operations.Section;

/** One thing that a file declares. */
sealed interface Declaration permits DeclaredDestination, DeclaredGroup, DeclaredGrant {
    Section table();

    /** Such as {@code queue 'orders'}. Two declarations of one thing give the same text. */
    String subject();

    /** Checks it against the queue manager, and adds the changes that would make it so. */
    void addTo(Plan plan);
}
