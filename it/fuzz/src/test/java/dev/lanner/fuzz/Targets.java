package dev.lanner.fuzz;

import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.operations.Notation;
import java.util.Locale;
import java.util.function.Supplier;

/** What {@code -Dfuzz.targets} may name. */
enum Targets {
    REQUESTS(() -> new Frames(Request.class, Request::read)),
    RESPONSES(() -> new Frames(Response.class, Response::read)),
    COMMANDS(Commands::new),
    MESSAGES(EncodedMessages::new),
    OBJECTS(SerializedObjects::new),
    NAMES(Names::new),
    URLS(UrlsAndValues::new),
    SELECTOR_SYNTAX(SelectorSyntax::new),
    SELECTOR_MEANING(SelectorMeaning::new),
    XML(DotNetBodies::xml),
    BINARY(DotNetBodies::binaryAndActiveX),
    JSON(JsonMessages::new),
    TOML(DeclarationFiles::new),
    PEM(PemFiles::new),
    JOURNAL(JournalFiles::new),
    RECORDS(JournalRecords::new);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a constructor.
    private final Supplier<Target> maker;

    Targets(Supplier<Target> maker) {
        this.maker = maker;
    }

    static Targets named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    Target make() {
        return maker.get();
    }

    @Override
    public String toString() {
        return Notation.word(this);
    }
}
