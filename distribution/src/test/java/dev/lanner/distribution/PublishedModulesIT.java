package dev.lanner.distribution;

import static dev.lanner.distribution.Finished.outputOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jars that {@code mvn install} publishes, as another project meets them. */
class PublishedModulesIT {
    @TempDir
    Path folder;

    @Test
    void modularApplicationUsesTheClientAndTheEmbeddedQueueManager() throws Exception {
        Path descriptor = Files.writeString(folder.resolve("module-info.java"), """
                module shop {
                    requires dev.lanner.client;
                    requires jakarta.messaging;
                    requires java.naming;
                    requires java.transaction.xa;
                }""");
        Path source = Files.writeString(folder.resolve("Shop.java"), """
                package shop;

                public class Shop {
                    public static void main(String[] args) {
                        try (var context = new dev.lanner.jms.LannerConnectionFactory(args[0]).createContext()) {
                            var queue = context.createQueue("orders");
                            context.createProducer().send(queue, "two teas");
                            System.out.print(context.createConsumer(queue).receiveBody(String.class, 60_000));
                        }
                    }
                }""");
        String classes = folder.resolve("classes").toString();
        String modules = jars("lanner-(core|client|embedded)-\\d.*|jakarta.jms-api-.*")
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        String[] compile = {"-p", modules, "-d", classes, descriptor.toString(), source.toString()};
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, compile))
                .isZero();

        assertThat(outputOf(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-p",
                        modules + File.pathSeparator + classes,
                        "-m",
                        "shop/shop.Shop",
                        "lanner:embedded:" + folder.resolve("data") + "?createQueues=true")))
                .isEqualTo("two teas");
    }

    @Test
    void modulesHaveTheirNamesAndShareNoPackage() {
        // The embedded jar holds the manager's packages, so the manager's own jar is left out.
        List<ModuleDescriptor> modules = ModuleFinder.of(
                        jars("lanner-(core|client|embedded|operations|web|server|resource-adapter)-\\d.*")
                                .toArray(Path[]::new))
                .findAll()
                .stream()
                .map(ModuleReference::descriptor)
                .toList();
        assertThat(modules)
                .extracting(ModuleDescriptor::name)
                .containsExactlyInAnyOrder(Stream.of("core", "client", "embedded", "operations", "web", "server", "ra")
                        .map("dev.lanner."::concat)
                        .toArray(String[]::new));
        assertThat(modules).flatExtracting(ModuleDescriptor::packages).doesNotHaveDuplicates();
    }

    @Test
    void bomListsEachPublishedModule() throws IOException {
        List<String> published = new ArrayList<>();
        for (String module : elements("module", Path.of("../pom.xml"))) {
            if (Files.exists(Path.of("..", module, "src/main/MANIFEST.MF"))) {
                // The first is the parent's.
                published.add(
                        elements("artifactId", Path.of("..", module, "pom.xml")).get(1));
            }
        }
        assertThat(elements("artifactId", Path.of("../bom/pom.xml")))
                .filteredOn(artifact -> artifact.matches("lanner-(?!bom).*"))
                .containsExactlyInAnyOrderElementsOf(published);
    }

    private static Stream<Path> jars(String regex) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .filter(jar -> jar.getFileName().toString().matches(regex));
    }

    private static List<String> elements(String name, Path pom) throws IOException {
        return Pattern.compile("<" + name + ">([^<]+)<")
                .matcher(Files.readString(pom))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
