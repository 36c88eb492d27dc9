package dev.lanner.operations;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * One table of a TOML file. A getter gives null, or an empty list, for a key that is not there. Every error is a {@link
 * LannerException} that names the file, the line and the key. It never changes, so any thread may read it.
 */
public final class Section {
    /** What "C:\temp" becomes, since {@code \t} is a valid escape. */
    private static final Pattern MANGLED_DRIVE = Pattern.compile("(?s)[A-Za-z]:\\p{Cc}.*");

    private static final Pattern CONTROL_CHARACTER = Pattern.compile("\\p{Cc}");

    /** Also what "D:\x64" becomes. */
    private static final Pattern MANGLED_PATH = Pattern.compile("\\p{Cc}|^[A-Za-z]:[^\\\\/]");

    private final String source;
    private final Path folder;
    private final int line;
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
    private final Map<String, Integer> lines = new HashMap<>();

    private Section(String source, Path folder, int line) {
        this.source = source;
        this.folder = folder;
        this.line = line;
    }

    /** The file's root table. */
    public static Section read(Path file) {
        // Without a buffer, Java 17 would seek in the file, which fails if it is a pipe.
        try (var in = new BufferedInputStream(new FileInputStream(file.toFile()))) {
            return read(in, file.toString(), file.toAbsolutePath().resolveSibling(""));
        } catch (IOException e) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "Cannot read %s.".formatted(e.getMessage()), e);
        }
    }

    /**
     * The root table of a file that is not on disk, such as one in a jar.
     *
     * @param source what errors call it
     * @param folder where its relative paths start
     */
    public static Section read(InputStream in, String source, Path folder) throws IOException {
        return new Section(source, folder, 0).filledFrom(TomlFile.parse(in, source));
    }

    /** The same getters over the fields of a flat JSON object. Errors name only the key. */
    public static Section of(Map<String, ? extends @Nullable Object> fields) {
        var section = new Section("", Path.of(""), 0);
        section.values.putAll(fields);
        return section;
    }

    /** Refuses any other key, and names the nearest of these. */
    public Section only(String... known) {
        return only(List.of(known));
    }

    public Section only(Collection<String> known) {
        for (String key : values.keySet()) {
            if (!known.contains(key)) {
                String suggestion = Notation.suggestion(key, known);
                throw at(
                        lineOf(key),
                        "The key %s is not known here.%s"
                                .formatted(
                                        Quoted.of(key),
                                        suggestion.isEmpty()
                                                ? " The keys are %s.".formatted(String.join(", ", known))
                                                : suggestion));
            }
        }
        return this;
    }

    /** In the order of the file. */
    public Set<String> keys() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    /** Only JSON has nulls. */
    public boolean isNull(String key) {
        return has(key) && values.get(key) == null;
    }

    public boolean isNumber(String key) {
        return values.get(key) instanceof Number;
    }

    /** The folder of the file. */
    public Path folder() {
        return folder;
    }

    /** Where the table starts. */
    public int line() {
        return line;
    }

    public @Nullable String text(String key) {
        return has(key) ? asText(key, values.get(key)) : null;
    }

    public String requiredText(String key) {
        String text = text(key);
        if (text == null) {
            throw error("The key '%s' is missing.".formatted(key));
        } else if (text.isBlank()) {
            throw error(key, "It is empty.");
        }
        return text;
    }

    /** A list of texts. One text alone counts as a list of one. */
    public List<String> texts(String key) {
        if (values.get(key) instanceof List<?> list) {
            return list.stream().map(each -> asText(key, each)).toList();
        }
        return has(key) ? List.of(asText(key, values.get(key))) : List.of();
    }

    /** Gives the parser the text of the value, which may also be a number, true or false. Its error gets the place. */
    public <T> @Nullable T parsed(String key, Function<String, T> parser) {
        if (!has(key)) {
            return null;
        }
        Object value = values.get(key);
        String text = value instanceof Number || value instanceof Boolean ? value.toString() : asText(key, value);
        return checking(key, () -> parser.apply(text));
    }

    public @Nullable Long number(String key, long least, long most) {
        return parsed(key, text -> Notation.number(text, least, most));
    }

    public @Nullable Boolean flag(String key) {
        return parsed(key, Notation::flag);
    }

    public @Nullable Duration duration(String key) {
        return parsed(key, Notation::duration);
    }

    public <E extends Enum<E>> @Nullable E choice(String key, E[] choices) {
        return parsed(key, text -> Notation.choice(text, choices));
    }

    /** A relative path starts at the file's folder. */
    public @Nullable Path path(String key) {
        return has(key) ? resolve(key, requiredText(key)) : null;
    }

    public List<Path> paths(String key) {
        return texts(key).stream().map(text -> resolve(key, text)).toList();
    }

    public @Nullable Section section(String key) {
        if (has(key) && !(values.get(key) instanceof Section)) {
            throw wrongType(key, values.get(key), "a table");
        }
        return (Section) values.get(key);
    }

    /** The tables headed {@code [[key]]}. */
    public List<Section> sections(String key) {
        if (!has(key)) {
            return List.of();
        }
        if (values.get(key) instanceof List<?> list && list.stream().allMatch(Section.class::isInstance)) {
            return list.stream().map(Section.class::cast).toList();
        }
        throw error(key, "It must be a list of tables. Start each with [[%s]], in double brackets.".formatted(key));
    }

    /** Does the work, and gives any error of Lanner's the place of this key. */
    public <T> T checking(String key, Supplier<T> work) {
        try {
            return work.get();
        } catch (LannerException failure) {
            boolean mangled = !source.isEmpty()
                    && values.get(key) instanceof String text
                    && CONTROL_CHARACTER.matcher(text).find();
            String message = place(lineOf(key)) + Quoted.of(key) + ": " + failure.getMessage();
            throw new LannerException(failure.code(), message + (mangled ? TomlFile.BACKSLASHES : ""));
        }
    }

    /** To throw, about one key. The problem is a whole sentence. */
    public LannerException error(String key, String problem) {
        return at(lineOf(key), "%s: %s".formatted(Quoted.of(key), problem));
    }

    /** To throw, about the whole table. */
    public LannerException error(String problem) {
        return at(line, problem);
    }

    /** The same failure, with the place of this table before its message. */
    public LannerException placed(LannerException failure) {
        return new LannerException(failure.code(), place(line) + failure.getMessage(), failure.getCause());
    }

    private LannerException at(int number, String problem) {
        return new LannerException(ErrorCode.INVALID_ARGUMENT, place(number) + problem);
    }

    private String place(int number) {
        return source.isEmpty() ? "" : source + (number == 0 ? "" : ", line " + number) + ": ";
    }

    private int lineOf(String key) {
        return lines.getOrDefault(key, line);
    }

    private Path resolve(String key, String text) {
        if (MANGLED_PATH.matcher(text).find()) {
            throw mangled(key, text);
        }
        try {
            return folder.resolve(text);
        } catch (InvalidPathException e) {
            throw error(key, "%s is not a path: %s.".formatted(Quoted.of(text), e.getReason()));
        }
    }

    private String asText(String key, @Nullable Object value) {
        if (!(value instanceof String text)) {
            throw wrongType(key, value, "text between quotes");
        } else if (!source.isEmpty() && MANGLED_DRIVE.matcher(text).matches()) {
            throw mangled(key, text);
        }
        return text;
    }

    private LannerException mangled(String key, String text) {
        return error(key, Quoted.of(text) + " seems to have lost a backslash." + TomlFile.BACKSLASHES);
    }

    private LannerException wrongType(String key, @Nullable Object value, String expected) {
        if (value instanceof List || value instanceof Section || value instanceof Map) {
            String found = value instanceof List ? "a list" : "a table";
            return error(key, "It is %s, which this key does not take.".formatted(found));
        }
        return error(key, "It must be %s, but is %s.".formatted(expected, Quoted.of(String.valueOf(value))));
    }

    private Section filledFrom(TomlTable table) {
        for (String key : table.keySet()) {
            TomlPosition position = table.inputPositionOf(List.of(key));
            int number = position == null ? line : position.line();
            lines.put(key, number);
            values.put(key, plain(table.get(List.of(key)), number));
        }
        return this;
    }

    private @Nullable Object plain(@Nullable Object value, int number) {
        if (value instanceof TomlArray array) {
            List<@Nullable Object> list = new ArrayList<>();
            for (int index = 0; index < array.size(); index++) {
                TomlPosition position = array.inputPositionOf(index);
                list.add(plain(array.get(index), position == null ? number : position.line()));
            }
            return list;
        }
        return value instanceof TomlTable table ? new Section(source, folder, number).filledFrom(table) : value;
    }
}
