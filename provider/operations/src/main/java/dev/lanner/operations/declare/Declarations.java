package dev.lanner.operations.declare;

import dev.lanner.client.Client;
import dev.lanner.operations.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What one file declares. */
public final class Declarations {
    /** The tables that only {@code lanner server} reads, and that may share a file with declarations. */
    private static final List<String> OF_THE_SERVER = List.of("server", "trigger");

    private final List<Declaration> all = new ArrayList<>();
    private final List<String> unread;

    private Declarations(Section root) {
        if (root.has("user")) {
            throw root.error("user", "A file declares no users, since it holds no passwords. Use 'lanner user add'.");
        }
        root.only("queue", "topic", "group", "grant", "server", "trigger");
        unread = OF_THE_SERVER.stream().filter(root::has).toList();
        // In the order in which they need each other.
        root.sections("queue").stream()
                .map(DeclaredDestination::queue)
                .sorted(Comparator.comparing(queue -> queue.name().isJournal()))
                .forEach(all::add);
        root.sections("topic").forEach(table -> all.add(DeclaredDestination.topic(table)));
        root.sections("group").forEach(table -> all.add(DeclaredGroup.read(table)));
        root.sections("grant").forEach(table -> all.addAll(DeclaredGrant.read(table)));
        refuseRepeats();
    }

    /** Checks all that can be checked without a queue manager. */
    public static Declarations read(Section root) {
        return new Declarations(root);
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** For whoever is not the server: a sentence for each part of the file that it passes over. */
    public List<String> notesOnUnread() {
        return unread.stream()
                .map("The file's '%s' part is left out, since only 'lanner server --config' reads it."::formatted)
                .toList();
    }

    /** Compares the file with the queue manager, and changes nothing. Refuses a name that is not there. */
    public Plan plan(Client client) {
        return planned(new Plan(client, null));
    }

    /**
     * Applies the file while something starts. A user who does not exist is passed over with a warning, because users
     * are added to a queue manager that runs, and removing one must not stop the next start.
     */
    public void applyAtStart(Client client, Consumer<String> changes, Consumer<String> warnings) {
        planned(new Plan(client, warnings)).apply(change -> changes.accept(change.sentence(true)));
    }

    private Plan planned(Plan plan) {
        all.forEach(declaration -> declaration.addTo(plan));
        return plan;
    }

    private void refuseRepeats() {
        Map<String, Declaration> seen = new HashMap<>();
        for (Declaration declaration : all) {
            Declaration first = seen.putIfAbsent(declaration.subject(), declaration);
            if (first != null) {
                throw declaration
                        .table()
                        .error("The %s is declared on line %d already. Keep one."
                                .formatted(first.subject(), first.table().line()));
            }
        }
    }
}
