package dev.lanner.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An application server in a folder of its own, on free loopback ports that it keeps across restarts. Its default
 * data source is a recoverable XA one.
 *
 * <pre>{@code
 * try (AppServer server = AppServer.install("wildfly", folder)) {
 *     server.setUp("--default", "--url", queueManager.url()).orThrow();
 *     server.start();
 *     server.deploy(war);
 *     server.kill();
 *     server.start(); // The application is still there.
 * }
 * }</pre>
 */
public abstract sealed class AppServer implements AutoCloseable permits WildFly, Payara {
    /** The metaspace spares a start its full collections. */
    static final List<String> QUICK_START =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MetaspaceSize=256m");

    /** Options for the server's JVM, read at each start. The first ones favour a quick start over top speed. */
    public final List<String> jvmOptions = new ArrayList<>(QUICK_START);

    final Path home;
    final Path folder;
    final int httpPort = Ports.free();
    final int adminPort = Ports.free();
    private @Nullable Child child;

    /** The server's refusal of an archive, in its own words. */
    public static final class DeploymentFailure extends IOException {
        DeploymentFailure(String message) {
            super(message);
        }
    }

    AppServer(String kind, Path folder) throws IOException {
        home = Project.ROOT.resolve("it").resolve(kind).resolve("target/server");
        if (!Files.isDirectory(home)) {
            throw new IOException("There is no " + home
                    + ". Fetch it with: mvn verify -DskipTests -Dserver.skip=false -am -pl it/" + kind);
        }
        this.folder = Folders.emptied(folder.toAbsolutePath().normalize());
    }

    /** Replaces the folder's contents with a stock {@code wildfly} or {@code payara}, stopped and without Lanner. */
    public static AppServer install(String kind, Path folder) throws IOException {
        return switch (kind) {
            case "wildfly" -> new WildFly(folder, "standalone.xml");
            case "payara" -> new Payara(folder);
            default -> throw new IllegalArgumentException("The server must be wildfly or payara, but was " + kind);
        };
    }

    /** Runs the user's set-up script on the stopped server. Give {@code --url}, or {@code --port} with a free port. */
    public final Child.Result setUp(String... options) throws IOException {
        Path script = Project.ROOT.resolve("resource-adapter/setup/SetUp.java");
        ProcessBuilder command = Child.jdk("java", script, home, scriptOptions(), List.of(options));
        return Child.run(withJvmOptions(command, QUICK_START));
    }

    /** Returns once the server and the applications in it are up. */
    public final void start() throws IOException {
        if (isRunning()) {
            throw new IllegalStateException("The server in " + folder + " is already running");
        }
        kill();
        child = new Child(startCommand(), folder.resolve("console.log"));
        child.awaitOutput(readyLine());
    }

    public final boolean isRunning() {
        return child != null && child.handle().isAlive();
    }

    /** Stops it cleanly. */
    public final void stop() throws IOException {
        requestStop();
        awaitExit();
    }

    /** Waits for a server that is ending by itself, as after {@code Runtime.halt}. */
    public final int awaitExit() {
        return started().awaitExit();
    }

    /** Ends it at once, as a crash would. */
    public final void kill() {
        if (child != null) {
            child.close();
        }
    }

    @Override
    public final void close() {
        kill();
    }

    /** What it has printed since its last start. {@code console.log} in its folder has every run. */
    public final String log() {
        return started().output();
    }

    public final Path folder() {
        return folder;
    }

    /** The address of a path such as {@code /orders}. */
    public final URI uri(String path) {
        return URI.create("http://127.0.0.1:" + httpPort + path);
    }

    /** The body of a successful GET. */
    public final String get(String path) throws IOException {
        HttpURLConnection request = open(uri(path));
        String body = body(request);
        if (request.getResponseCode() >= HttpURLConnection.HTTP_MULT_CHOICE) {
            throw new IOException("GET " + path + " gave " + request.getResponseCode() + ": " + body);
        }
        return body;
    }

    /** Runs one of {@code jcmd}'s commands in the server. */
    public final String diagnose(String command) throws IOException {
        return Child.run(Child.jdk("jcmd", jvm().pid(), command)).orThrow();
    }

    /** Deploys an archive, which stays across restarts. One that is refused leaves nothing behind. */
    public abstract void deploy(Path archive) throws IOException;

    /** Takes the archive's file name, such as {@code orders.war}. */
    public abstract void undeploy(String fileName) throws IOException;

    /** Undeploys Lanner's adapter, whatever the server's own settings still expect of it. */
    public abstract void undeployAdapter() throws IOException;

    /** Where an embedded queue manager keeps its store. */
    public abstract Path embeddedStore();

    /** The file that the set-up script changes. */
    public abstract Path configuration();

    abstract List<Object> scriptOptions();

    abstract ProcessBuilder startCommand();

    abstract Pattern readyLine();

    abstract void requestStop() throws IOException;

    /** The process that runs the applications. */
    abstract ProcessHandle jvm() throws IOException;

    final Child started() {
        if (child == null) {
            throw new IllegalStateException("The server in " + folder + " has not been started");
        }
        return child;
    }

    /** The default data source's H2 file, for the user and password {@code sa}. */
    public final String databaseUrl() {
        return "jdbc:h2:file:" + folder.resolve("database") + ";WRITE_DELAY=0;REUSE_SPACE=FALSE";
    }

    final void movePort(int from, int to) throws IOException {
        Folders.replace(configuration(), "port=\"" + from + '"', "port=\"" + to + '"');
    }

    /** Reaches the JVMs that the command starts in its turn, too. */
    static ProcessBuilder withJvmOptions(ProcessBuilder command, List<String> options) {
        command.environment().put("JDK_JAVA_OPTIONS", '"' + String.join("\" \"", options) + '"');
        return command;
    }

    static HttpURLConnection open(URI uri) throws IOException {
        var request = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
        request.setReadTimeout((int) Child.PATIENCE.toMillis());
        return request;
    }

    static String body(HttpURLConnection request) throws IOException {
        boolean failed = request.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST;
        try (InputStream body = failed ? request.getErrorStream() : request.getInputStream()) {
            return body == null ? "" : new String(body.readAllBytes(), UTF_8);
        }
    }
}
