package dev.lanner.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** WildFly, managed through its HTTP interface. It listens on loopback by default, and discovers nothing. */
public final class WildFly extends AppServer {
    private static final String USER = "tests";

    private final String config;
    private final String password = UUID.randomUUID().toString();
    private final int httpsPort = Ports.free();
    private final Authenticator login = new Authenticator() {
        @Override
        protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication(USER, password.toCharArray());
        }
    };

    /** Installs it with one of its stock configurations, such as {@code standalone-full.xml}. */
    public WildFly(Path folder, String config) throws IOException {
        super("wildfly", folder);
        this.config = config;
        Folders.copy(home.resolve("standalone"), this.folder);
        Files.writeString(
                this.folder.resolve("configuration/mgmt-users.properties"),
                "\n" + USER + "=" + md5(USER + ":ManagementRealm:" + password) + "\n",
                StandardOpenOption.APPEND);
        Folders.replace(configuration(), "(?s)<datasource .*</datasource>", Matcher.quoteReplacement("""
                <xa-datasource jndi-name="java:jboss/datasources/ExampleDS" pool-name="ExampleDS">
                    <xa-datasource-property name="URL">%s</xa-datasource-property>
                    <driver>h2</driver>
                    <security user-name="sa" password="sa"/>
                </xa-datasource>""".formatted(
                        databaseUrl())));
        if (Files.readString(configuration()).contains("name=\"iiop\"")) {
            movePort(3528, Ports.free());
        }
    }

    @Override
    public void deploy(Path archive) throws IOException {
        List<?> content = List.of(Map.of("url", archive.toUri().toString()));
        List<?> address = List.of(Map.of("deployment", archive.getFileName().toString()));
        try {
            manage(operation("add", address, Map.of("content", content, "enabled", true)));
        } catch (IllegalStateException refusal) {
            throw new DeploymentFailure(String.valueOf(refusal.getMessage()));
        }
    }

    @Override
    public void undeploy(String fileName) throws IOException {
        List<?> address = List.of(Map.of("deployment", fileName));
        manage(operation("undeploy", address, Map.of()), operation("remove", address, Map.of()));
    }

    @Override
    public void undeployAdapter() throws IOException {
        Map<String, Object> undeploy = operation("undeploy", List.of(Map.of("deployment", "lanner.rar")), Map.of());
        // The default JMS bindings now lack their factory, for which WildFly would undo this.
        undeploy.put("operation-headers", Map.of("rollback-on-runtime-failure", false));
        execute(undeploy);
    }

    void setTransactionTimeoutSeconds(int seconds) throws IOException {
        List<?> address = List.of(Map.of("subsystem", "transactions"));
        execute(operation("write-attribute", address, Map.of("name", "default-timeout", "value", seconds)));
    }

    @Override
    public Path embeddedStore() {
        return folder.resolve("data/lanner");
    }

    @Override
    public Path configuration() {
        return folder.resolve("configuration").resolve(config);
    }

    @Override
    List<Object> scriptOptions() {
        return List.of("--base-dir", folder, "--config", config);
    }

    @Override
    ProcessBuilder startCommand() {
        return Child.jdk(
                        "java",
                        "-Xmx768m",
                        jvmOptions,
                        "-Djava.net.preferIPv4Stack=true",
                        "-Djava.awt.headless=true",
                        "-Dorg.jboss.boot.log.file=" + folder.resolve("log/server.log"),
                        "-Dlogging.configuration="
                                + folder.resolve("configuration/logging.properties")
                                        .toUri(),
                        List.of("-jar", home.resolve("jboss-modules.jar"), "-mp", home.resolve("modules")),
                        "org.jboss.as.standalone",
                        "-Djboss.home.dir=" + home,
                        "-Djboss.server.base.dir=" + folder,
                        "-Djboss.http.port=" + httpPort,
                        "-Djboss.https.port=" + httpsPort,
                        "-Djboss.management.http.port=" + adminPort,
                        "--server-config=" + config)
                .directory(folder.toFile());
    }

    @Override
    Pattern readyLine() {
        return Pattern.compile("WFLYSRV002[56]"); // Started, without or with errors.
    }

    @Override
    void requestStop() {
        jvm().destroy();
    }

    @Override
    ProcessHandle jvm() {
        return started().handle();
    }

    private static Map<String, Object> operation(String name, List<?> address, Map<String, ?> parameters) {
        Map<String, Object> operation = new HashMap<>(parameters);
        operation.put("operation", name);
        operation.put("address", address);
        return operation;
    }

    /** Makes all the steps, or none. */
    private void manage(Object... steps) throws IOException {
        execute(operation("composite", List.of(), Map.of("steps", steps)));
    }

    private void execute(Map<String, Object> operation) throws IOException {
        HttpURLConnection request = open(URI.create("http://127.0.0.1:" + adminPort + "/management"));
        request.setAuthenticator(login);
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(JSON.std.asBytes(operation));
        }
        String answer = body(request);
        if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw new IllegalStateException(answer);
        }
    }

    private static String md5(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
