package dev.lanner.servers;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.derby.iapi.jdbc.AutoloadedDriver;
import org.apache.derby.jdbc.EmbeddedXADataSource;
import org.apache.derby.shared.common.error.StandardException;
import org.postgresql.Driver;
import org.postgresql.xa.PGXADataSource;

/**
 * A database to replace a server's H2, which rolls back only one branch in doubt for each recovery scan.
 *
 * @param classes the XA data source, the driver, and one from each other jar that they need
 * @param inDoubt a query that counts the prepared branches
 */
record Database(String name, List<Class<?>> classes, Map<String, String> properties, String inDoubt) {
    /** It runs inside the server, in the server's folder. */
    static Database derby(AppServer server) {
        return new Database(
                "derby",
                List.of(EmbeddedXADataSource.class, AutoloadedDriver.class, StandardException.class),
                Map.of("DatabaseName", server.folder().resolve("derby").toString(), "CreateDatabase", "create"),
                "select count(*) from syscs_diag.transaction_table where status = 'PREPARED'");
    }

    static Database postgreSql(String url) {
        return new Database(
                "postgresql",
                List.of(PGXADataSource.class, Driver.class),
                Map.of("Url", url),
                "select count(*) from pg_prepared_xacts");
    }

    /** Makes it the default data source of a server that has just been installed. The login stays {@code sa}. */
    void installIn(AppServer server) throws IOException {
        String h2 = Pattern.quote(server.databaseUrl());
        String dataSource = classes.get(0).getName();
        if (server instanceof Payara) {
            copyJars(server.folder().resolve("lib"));
            replace(
                    server,
                    "org.h2.jdbcx.JdbcDataSource\">\\s*<property name=\"URL\" value=\"" + h2 + "\"/>",
                    dataSource + "\">" + properties("<property name=\"KEY\" value=\"VALUE\"/>"));
            return;
        }
        Path module = server.home.resolve("modules").resolve(name).resolve("main");
        String roots = copyJars(module).stream()
                .map(jar -> "<resource-root path=\"" + jar.getFileName() + "\"/>")
                .collect(joining());
        Files.writeString(module.resolve("module.xml"), """
                <module xmlns="urn:jboss:module:1.9" name="%s">
                    <resources>%s</resources>
                    <dependencies><module name="java.se"/></dependencies>
                </module>""".formatted(name, roots));
        replace(
                server,
                "<xa-datasource-property name=\"URL\">" + h2 + "</xa-datasource-property>\\s*<driver>h2",
                properties("<xa-datasource-property name=\"KEY\">VALUE</xa-datasource-property>") + "<driver>" + name);
        replace(server, "<drivers>", """
                <drivers><driver name="%s" module="%s">
                    <driver-class>%s</driver-class>
                    <xa-datasource-class>%s</xa-datasource-class>
                </driver>""".formatted(name, name, classes.get(1).getName(), dataSource));
    }

    private List<Path> copyJars(Path folder) throws IOException {
        Files.createDirectories(folder);
        List<Path> jars = classes.stream().map(Project::locationOf).distinct().toList();
        for (Path jar : jars) {
            Files.copy(jar, folder.resolve(jar.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
        return jars;
    }

    private String properties(String element) {
        return properties.entrySet().stream()
                .map(each -> element.replace("KEY", each.getKey()).replace("VALUE", each.getValue()))
                .collect(joining());
    }

    private static void replace(AppServer server, String regex, String text) throws IOException {
        Folders.replace(server.configuration(), regex, Matcher.quoteReplacement(text));
    }
}
