package dev.lanner.servers;

import dev.lanner.servers.app.Echo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds the applications that the tests deploy. */
final class Wars {
    private Wars() {}

    static WebArchive of(String name, Class<?>... classes) {
        return ShrinkWrap.create(WebArchive.class, name + ".war")
                .addClasses(classes)
                .addAsWebInfResource(new StringAsset(""), "beans.xml")
                .setManifest(new StringAsset("Manifest-Version: 1.0\nDependencies: deployment.lanner.rar\n"));
    }

    /** For a test class that runs inside the server. */
    static WebArchive withTestLibraries(String name, Class<?>... classes) {
        WebArchive war = of(name, classes);
        for (Class<?> library : new Class<?>[] {Assertions.class, Awaitility.class, Matcher.class}) {
            war.addAsLibrary(Project.locationOf(library).toFile());
        }
        return war;
    }

    /** An {@link Echo} bean, with activation properties written as {@code name=value}. */
    static WebArchive echo(String name, String... properties) {
        String config = Arrays.stream(properties)
                .map(property -> property.split("=", 2))
                .map(property -> """
                        <activation-config-property>
                          <activation-config-property-name>%s</activation-config-property-name>
                          <activation-config-property-value>%s</activation-config-property-value>
                        </activation-config-property>""".formatted(property[0], property[1]))
                .collect(Collectors.joining());
        return of(name, Echo.class).addAsWebInfResource(new StringAsset("""
                <ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
                  <enterprise-beans>
                    <message-driven>
                      <ejb-name>Echo</ejb-name>
                      <activation-config>%s</activation-config>
                    </message-driven>
                  </enterprise-beans>
                </ejb-jar>""".formatted(config)), "ejb-jar.xml");
    }

    static Path export(Archive<?> archive) throws IOException {
        Path file = Files.createDirectories(SharedServer.folder("archives")).resolve(archive.getName());
        archive.as(ZipExporter.class).exportTo(file.toFile(), true);
        return file;
    }

    /** Undeploys when it is closed. */
    static AutoCloseable deploy(AppServer server, Archive<?> archive) throws IOException {
        server.deploy(export(archive));
        return () -> server.undeploy(archive.getName());
    }
}
