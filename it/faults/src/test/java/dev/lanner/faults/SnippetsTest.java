package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's Java is copied from tests, or from samples that tests run, so it cannot go stale. */
class SnippetsTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");

    /** A test has its own port and folder, and real work where the manual has a line of comment. */
    private static final Pattern STAND_IN =
            Pattern.compile("\"lanners?:[^\"]*\"|Path\\.of\\(\"[^\"]*\"\\)|(?m)^ *//.*");

    private static final String ANY_CODE = ".{1,400}?";

    @Test
    void everyJavaSnippetIsInATestOrInASampleThatIsTested() throws IOException {
        List<Path> files = files();
        List<String> tests = files.stream()
                .filter(SnippetsTest::isTest)
                .map(SnippetsTest::read)
                .toList();
        List<String> sources = Stream.concat(
                        tests.stream(),
                        files.stream()
                                .filter(file -> isTestedSample(file, tests))
                                .map(SnippetsTest::read))
                .map(SnippetsTest::withoutSpaces)
                .toList();

        List<String> snippets = files.stream()
                .filter(file -> file.toString().endsWith(".md"))
                .flatMap(page -> BLOCK.matcher(read(page)).results())
                .map(block -> block.group(1))
                .toList();

        assertThat(snippets).hasSizeGreaterThan(10);
        assertThat(snippets.stream().filter(snippet -> !isIn(sources, snippet)))
                .as("Snippets that no test or tested sample has. Add each to a ManualTest in samples")
                .isEmpty();
    }

    @Test
    void onlyLayoutUrlsFoldersAndLinesOfCommentMayDiffer() {
        List<String> source = List.of(withoutSpaces("open(url, folder);\n work();\n send(\"tea\");"));

        assertThat(isIn(source, "open(\"lanner://hq\", Path.of(\"log\"));\n// Work.\nsend( \"tea\" );"))
                .isTrue();
        assertThat(isIn(source, "send(\"coffee\");")).isFalse();
        assertThat(isIn(source, "open(url, folder);\nsend(\"tea\");")).isFalse();
    }

    private static boolean isIn(List<String> sources, String snippet) {
        List<String> parts =
                STAND_IN.splitAsStream(snippet).map(SnippetsTest::withoutSpaces).toList();
        Pattern whole = Pattern.compile(parts.stream().map(Pattern::quote).collect(Collectors.joining(ANY_CODE)));
        return sources.stream()
                .anyMatch(source ->
                        source.contains(parts.get(0)) && whole.matcher(source).find());
    }

    private static boolean isTest(Path file) {
        return file.toString().endsWith(".java") && name(file).contains("/src/test/java/");
    }

    /** Its module has tests, or it is a single file that a test names. */
    private static boolean isTestedSample(Path file, List<String> tests) {
        if (!name(file).startsWith("samples/") || !name(file).endsWith(".java") || isTest(file)) {
            return false;
        }
        return Files.isDirectory(Jar.ROOT
                        .resolve(Jar.ROOT.relativize(file).subpath(0, 2))
                        .resolve("src/test"))
                || tests.stream().anyMatch(test -> test.contains(file.getFileName() + "\""));
    }

    private static List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(Jar.ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                // Other modules build meanwhile, so files come and go there.
                return folder.endsWith("target") || name(folder).startsWith(".")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                files.add(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return FileVisitResult.CONTINUE; // Such as another account's data folder.
            }
        });
        return files;
    }

    private static String name(Path file) {
        return Jar.ROOT.relativize(file).toString().replace('\\', '/');
    }

    private static String withoutSpaces(String code) {
        var kept = new StringBuilder(code.length());
        code.chars().filter(each -> each > ' ').forEach(each -> kept.append((char) each));
        return kept.toString();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
