package dev.lanner.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Payara domain on loopback, with phone-home, the data grid and its own message broker off. */
public final class Payara extends AppServer {
    /** HTTPS, three for IIOP, and JMX. */
    private static final List<Integer> OTHER_PORTS = List.of(8181, 3700, 3820, 3920, 8686);

    public Payara(Path folder) throws IOException {
        super("payara", folder);
        Folders.copy(home.resolve("glassfish/domains/domain1"), this.folder);
        Path xml = configuration();
        Folders.replace(xml, "<hazelcast-config-specific-configuration", "$0 enabled=\"false\"");
        Folders.replace(xml, "<hazelcast-runtime-configuration", "$0 interface=\"127.0.0.1\"");
        Folders.replace(
                xml,
                "<payara-executor-service-configuration",
                "<phone-home-runtime-configuration enabled=\"false\"/>$0");
        Folders.replace(xml, "address=\"0.0.0.0\"", "address=\"127.0.0.1\"");
        Folders.replace(xml, "<network-listener (?![^>]*address=)", "$0address=\"127.0.0.1\" ");
        Folders.replace(
                xml, "(?s)<jdbc-connection-pool [^>]*name=\"H2Pool\".*?/>", Matcher.quoteReplacement("""
                <jdbc-connection-pool name="H2Pool" res-type="javax.sql.XADataSource"
                        datasource-classname="org.h2.jdbcx.JdbcDataSource">
                    <property name="URL" value="%s"/>
                    <property name="user" value="sa"/>
                    <property name="password" value="sa"/>""".formatted(
                                databaseUrl())));
        Folders.replace(xml, ";AUTO_SERVER=TRUE", ""); // It would listen on every interface.
        Folders.replace(
                xml,
                "<config name=\"server-config\"[^>]*>",
                "$0<jms-service type=\"DISABLED\" default-jms-host=\"none\">"
                        + "<jms-host name=\"none\" host=\"127.0.0.1\" port=\"" + Ports.free() + "\"/></jms-service>");
        // Payara would add its default connection factory along with the settings of its broker.
        Folders.replace(xml, "<resources>", """
                $0<connector-connection-pool name="stock" resource-adapter-name="jmsra"
                    connection-definition-name="jakarta.jms.ConnectionFactory"/>
                <connector-resource jndi-name="jms/__defaultConnectionFactory" pool-name="stock"
                    object-type="system-all-req"/>""");
        Folders.replace(xml, "</server>", "<resource-ref ref=\"jms/__defaultConnectionFactory\"/>$0");
        movePort(8080, httpPort);
        movePort(4848, adminPort);
        for (int port : OTHER_PORTS) {
            movePort(port, Ports.free());
        }
    }

    @Override
    public void deploy(Path archive) throws IOException {
        String name = applicationName(archive.getFileName().toString());
        int logged = log().length();
        try {
            manage("deploy", Map.of("DEFAULT", archive.toAbsolutePath().toString(), "name", name));
        } catch (IllegalStateException refusal) {
            // The cause is only in the log, which Payara may write a moment later.
            await().until(() -> log().indexOf("Exception while", logged) >= 0
                    || !refusal.toString().contains("server.log"));
            throw new DeploymentFailure(refusal.getMessage() + log().substring(logged));
        }
    }

    @Override
    public void undeploy(String fileName) throws IOException {
        manage("undeploy", Map.of("DEFAULT", applicationName(fileName)));
    }

    @Override
    public void undeployAdapter() throws IOException {
        manage("undeploy", Map.of("DEFAULT", "lanner", "cascade", "true"));
    }

    @Override
    public Path embeddedStore() {
        return folder.resolve("lanner");
    }

    @Override
    public Path configuration() {
        return folder.resolve("config/domain.xml");
    }

    @Override
    List<Object> scriptOptions() {
        return List.of("--domain", folder);
    }

    /** With {@code --verbose}, the launcher relays the server's log and lives exactly as long as the server. */
    @Override
    ProcessBuilder startCommand() {
        return withJvmOptions(
                asadmin("start-domain", "--verbose", "--domaindir=" + folder.getParent(), folder.getFileName()),
                jvmOptions);
    }

    @Override
    Pattern readyLine() {
        return Pattern.compile("JMXStartupService has started"); // Its "startup time" comes before its applications.
    }

    @Override
    void requestStop() throws IOException {
        Child.run(asadmin("stop-domain", "--domaindir=" + folder.getParent(), folder.getFileName()))
                .orThrow();
    }

    @Override
    ProcessHandle jvm() {
        return started().handle().children().findFirst().orElseThrow();
    }

    private ProcessBuilder asadmin(Object... arguments) {
        Path jar = home.resolve("glassfish/lib/client/appserver-cli.jar");
        return Child.jdk("java", "-XX:TieredStopAtLevel=1", "-jar", jar, "--interactive=false", List.of(arguments));
    }

    private static String applicationName(String fileName) {
        return fileName.substring(0, fileName.lastIndexOf('.'));
    }

    /** Runs one of asadmin's commands without the cost of starting a JVM. */
    private void manage(String command, Map<String, String> parameters) throws IOException {
        String query = parameters.entrySet().stream()
                .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        HttpURLConnection request =
                open(URI.create("http://127.0.0.1:" + adminPort + "/__asadmin/" + command + "?" + query));
        request.setRequestProperty("User-Agent", "hk2-agent");
        request.setRequestProperty("X-Requested-By", "cli");
        String answer = body(request).replaceAll("\r?\n ", ""); // It is a manifest, whose long lines are folded.
        if (!answer.contains("exit-code: SUCCESS") && !answer.contains("exit-code: WARNING")) {
            throw new IllegalStateException(answer);
        }
    }
}
