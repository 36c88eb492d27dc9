import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Installs Lanner's resource adapter in a stopped WildFly. It needs only a JDK, so it can be copied anywhere. */
@SuppressWarnings({"DefaultPackage", "AnnotateFormatMethod"}) // It is run from source, with no libraries.
public final class SetUpWildFly {
    private static final String USAGE = """
            Usage: java SetUpWildFly.java WILDFLY_HOME [options]
            Installs Lanner's resource adapter in a stopped WildFly. Another run changes only what its options name.

              --default         Make Lanner the default JMS provider
              --url URL         Use this queue manager, and not one embedded in WildFly
              --port PORT       The embedded queue manager's port (at first 18010, on loopback)
              --queue NAME      Create this queue and bind it as java:/jms/queue/NAME; may be repeated
              --topic NAME      Create this topic and bind it as java:/jms/topic/NAME; may be repeated
              --set NAME=VALUE  Set a property of the adapter, or with no value remove it; may be repeated
                                To log in: UserName, PasswordFile
                                To serve others: Listen, Tls, Certificate, Key, KeyPasswordFile, ClientCa
                                To forward: Name, Peers, PeerPasswords, Directory
                                To declare queues and rights: Declarations
                                For the explorer and the API: HttpPort, HttpHosts
              --rar FILE        The adapter (default: lanner.rar beside this script, or else in ../target)
              --base-dir DIR    The server's folder (default: WILDFLY_HOME/standalone)
              --config NAME     Its configuration file (default: standalone.xml)""";
    private static final List<String> OPTIONS =
            List.of("--url", "--port", "--queue", "--topic", "--set", "--rar", "--base-dir", "--config");
    private static final String ADAPTER = "/subsystem=resource-adapters/resource-adapter=lanner.rar";
    private static final List<String> TEXTS =
            List.of("UserName", "Listen", "Tls", "Name", "Peers", "Directory", "HttpPort", "HttpHosts");
    private static final List<String> FILES = List.of(
            "PasswordFile", "Certificate", "Key", "KeyPasswordFile", "ClientCa", "PeerPasswords", "Declarations");
    private static final String FACTORY = "java:/jms/lanner";
    private static final Pattern CHOSEN_NODE_ID =
            Pattern.compile("node-identifier=\"(?!1\"|\\$\\{jboss\\.tx\\.node\\.id:1}\")");
    private static final int WAIT_MINUTES = 5;

    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<Destination> destinations = new ArrayList<>();
    private final List<String> commands = new ArrayList<>();
    private final Path home;
    private final Path base;
    private final Path config;
    private final Path rar;
    private boolean makeDefault;

    /** @param type Queue or Topic */
    private record Destination(String type, String name) {
        String jndiName() {
            return "java:/jms/%s/%s".formatted(type.equals("Queue") ? "queue" : "topic", name);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length == 0 || List.of(args).contains("--help")) {
            System.out.println(USAGE);
            System.exit(args.length == 0 ? 2 : 0);
        }
        try {
            new SetUpWildFly(args).run();
        } catch (IllegalArgumentException refusal) {
            System.err.println(refusal.getMessage() + " Nothing was changed.");
            System.exit(2);
        } catch (IOException failure) {
            System.err.println("The set-up is incomplete. Fix the cause and run it again: " + failure.getMessage());
            System.exit(1);
        }
    }

    private SetUpWildFly(String[] args) {
        for (int i = 1; i < args.length; i++) {
            String name = args[i];
            if (name.equals("--default")) {
                makeDefault = true;
                continue;
            }
            // What follows an '=' may be a password, and is never repeated.
            require(
                    OPTIONS.contains(name),
                    "There is no option '%s'; see --help.",
                    name.replaceFirst("(?s)=.*", "=..."));
            require(++i < args.length && !args[i].isBlank(), "%s needs a value.", name);
            require(!args[i].matches("(?s).*(\\$\\{|\\p{Cntrl}).*"), "%s cannot hold ${ or a control character.", name);
            if (name.equals("--queue") || name.equals("--topic")) {
                require(
                        args[i].matches("\\w[\\w.-]*"),
                        "%s takes letters, digits, _ . and -, but was '%s'.",
                        name,
                        args[i]);
                destinations.add(new Destination(name.equals("--queue") ? "Queue" : "Topic", args[i]));
            } else if (name.equals("--set")) {
                addProperty(args[i].split("=", 2));
            } else {
                require(options.put(name, args[i]) == null, "%s is given twice.", name);
            }
        }
        Path script = Path.of(System.getProperty("jdk.launcher.sourcefile"));
        home = Path.of(args[0]).toAbsolutePath().normalize();
        base = path("--base-dir", home.resolve("standalone"));
        Path packaged = script.resolveSibling("lanner.rar");
        rar = path("--rar", Files.exists(packaged) ? packaged : script.resolveSibling("../target/lanner.rar"));
        config = base.resolve("configuration").resolve(options.getOrDefault("--config", "standalone.xml"));
    }

    private void addProperty(String[] pair) {
        String name = pair[0];
        require(
                !name.equalsIgnoreCase("Password"),
                "Other users of this machine can see arguments, so put the password in a file and set PasswordFile.");
        require(
                pair.length == 2 && (TEXTS.contains(name) || FILES.contains(name)),
                "--set takes NAME=VALUE for one of %s and %s.",
                TEXTS,
                FILES);
        String value = pair[1];
        require(!name.equals("Tls") || value.matches("true|false|"), "Tls must be true or false.");
        require(
                !name.equals("HttpPort")
                        || value.isEmpty()
                        || (value.matches("[1-9]\\d{0,4}") && Integer.parseInt(value) <= 65_535),
                "HttpPort must be from 1 to 65535.");
        if (FILES.contains(name) && !value.isEmpty()) {
            boolean folder = name.equals("PeerPasswords");
            require(
                    folder ? Files.isDirectory(Path.of(value)) : Files.isRegularFile(Path.of(value)),
                    "%s must name a %s, but there is none of that name.",
                    name,
                    folder ? "folder" : "file");
            value = Path.of(value).toAbsolutePath().toString();
        }
        require(properties.put(name, value) == null, "%s is given twice.", name);
    }

    private void run() throws IOException, InterruptedException {
        check();
        commands.add("embed-server --server-config=" + config.getFileName());
        installAdapter();
        enableMessaging();
        // Recovery rolls back the unknown branches that carry its node id, so two servers must never share one.
        if (!CHOSEN_NODE_ID.matcher(Files.readString(config)).find()) {
            String id = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
            write("/subsystem=transactions", "node-identifier", "\"${jboss.tx.node.id:" + id + "}\"");
        }
        commands.add("stop-embedded-server");
        execute();
        System.out.println("Lanner is set up in " + config + ". Its connection factory is " + FACTORY + ".");
        if (!properties.getOrDefault("UserName", "").isEmpty()) {
            System.out.println(
                    "On a remote queue manager, XA recovery needs a right: lanner grant USER recover 'system$'");
        }
    }

    private void check() {
        require(Files.exists(home.resolve("jboss-modules.jar")), "%s is not WildFly's folder.", home);
        require(
                options.getOrDefault("--config", "a.xml").matches("[\\w.-]+\\.xml"),
                "--config takes a file's name, such as standalone-full.xml.");
        require(Files.isRegularFile(config), "There is no %s; check --base-dir and --config.", config);
        require(Files.isRegularFile(rar), "There is no %s; run 'mvn -DskipTests package', or give --rar.", rar);
        require(
                options.getOrDefault("--url", "lanner://h")
                        .matches("lanners?://[^@?]+(\\?.*)?|lanner:(embedded|memory):.+"),
                "--url must be lanner://HOST[:PORT], lanners://HOST[:PORT], lanner:embedded:DIR or lanner:memory:NAME.");
        String port = options.getOrDefault("--port", "1");
        require(
                port.matches("[1-9]\\d{0,4}") && Integer.parseInt(port) <= 65_535,
                "--port must be from 1 to 65535, but was '%s'.",
                port);
        require(
                !options.containsKey("--port")
                        || !options.getOrDefault("--url", "").matches("lanners?://.*"),
                "--port is for an embedded queue manager; put a remote one's port in --url.");

        // A running server would write its own configuration over ours.
        require(
                ProcessHandle.allProcesses()
                        .flatMap(process -> process.info().arguments().stream().flatMap(Arrays::stream))
                        .noneMatch(("-Djboss.server.base.dir=" + base)::equals),
                "WildFly is running in %s; stop it first.",
                base);
    }

    private void installAdapter() throws IOException {
        boolean installed = Files.readString(config).contains("<resource-adapter id=\"lanner.rar\"");
        commands.add("deploy " + quoted(rar) + " --name=lanner.rar --runtime-name=lanner.rar --force");
        addIfMissing(ADAPTER, "archive=lanner.rar, transaction-support=XATransaction");
        if (!installed && !options.containsKey("--url")) {
            options.putIfAbsent("--port", "18010");
        }
        if (options.containsKey("--url") || options.containsKey("--port")) {
            setProperty("Url", options.getOrDefault("--url", ""));
            setProperty("Port", options.getOrDefault("--port", ""));
        }
        properties.forEach(this::setProperty);
        // WildFly recovers a factory only if it has recovery credentials. To Lanner, (own) is the factory's login.
        // With tracking, it would close a connection that an application keeps from one transaction to the next.
        addIfMissing(
                ADAPTER + "/connection-definitions=lanner",
                "class-name=dev.lanner.ra.outbound.LannerManagedConnectionFactory, jndi-name=" + FACTORY
                        + ", max-pool-size=64, validate-on-match=true, security-application=true, tracking=false"
                        + ", recovery-username=\"(own)\", recovery-password=unused");
        for (Destination destination : destinations) {
            String object = ADAPTER + "/admin-objects=" + destination.type() + "-" + destination.name();
            addIfMissing(
                    object,
                    "class-name=dev.lanner.ra.Administered%s, jndi-name=%s"
                            .formatted(destination.type(), destination.jndiName()));
            addIfMissing(object + "/config-properties=Name", "value=" + quoted(destination.name()));
        }
    }

    private void enableMessaging() {
        // This subsystem gives applications the JMS API and an injected JMSContext. Empty, it starts no broker.
        addIfMissing("/extension=org.wildfly.extension.messaging-activemq", "");
        addIfMissing("/subsystem=messaging-activemq", "");
        // WildFly deploys no message-driven bean until it has a pool and a default adapter for them.
        commands.add("if (result == undefined) of /subsystem=ejb3:read-attribute(name=default-mdb-instance-pool)");
        write("/subsystem=ejb3", "default-mdb-instance-pool", "mdb-strict-max-pool");
        write("/subsystem=ejb3", "default-resource-adapter-name", "lanner.rar");
        commands.add("end-if");
        if (makeDefault) {
            write("/subsystem=ejb3", "default-resource-adapter-name", "lanner.rar");
            write("/subsystem=ee/service=default-bindings", "jms-connection-factory", FACTORY);
        }
    }

    /** An empty value removes the property. */
    private void setProperty(String name, String value) {
        String property = ADAPTER + "/config-properties=" + name;
        commands.addAll(
                List.of("if (outcome == success) of " + property + ":read-resource", property + ":remove", "end-if"));
        if (!value.isEmpty()) {
            commands.add(property + ":add(value=" + quoted(value) + ")");
        }
    }

    private void addIfMissing(String address, String attributes) {
        commands.add("if (outcome != success) of " + address + ":read-resource");
        commands.add(address + ":add(" + attributes + ")");
        commands.add("end-if");
    }

    private void write(String address, String attribute, String value) {
        commands.add(address + ":write-attribute(name=" + attribute + ", value=" + value + ")");
    }

    /** Runs what jboss-cli.sh would, with no shell in between. */
    private void execute() throws IOException, InterruptedException {
        Path script = Files.write(Files.createTempFile("lanner", ".cli"), commands);
        Path output = Files.createTempFile("lanner", ".log");
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Djboss.server.base.dir=" + base,
                "-jar",
                home.resolve("jboss-modules.jar").toString(),
                "-mp",
                home.resolve("modules").toString(),
                "org.jboss.as.cli",
                "--echo-command",
                "--file=" + script);
        builder.environment().put("JBOSS_HOME", home.toString());
        Process cli = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            if (!cli.waitFor(WAIT_MINUTES, TimeUnit.MINUTES)) {
                throw new IOException("WildFly's command line did not end in " + WAIT_MINUTES + " minutes.");
            }
            if (cli.exitValue() != 0) {
                throw new IOException("WildFly refused the last of these commands.\n" + Files.readString(output));
            }
        } finally {
            cli.destroyForcibly().waitFor();
            Files.delete(script);
            Files.delete(output);
        }
    }

    private Path path(String option, Path otherwise) {
        Path path = options.containsKey(option) ? Path.of(options.get(option)) : otherwise;
        return path.toAbsolutePath().normalize();
    }

    private static String quoted(Object text) {
        return '"' + text.toString().replaceAll("[\\\\\"$`]", "\\\\$0") + '"';
    }

    private static void require(boolean condition, String message, Object... values) {
        if (!condition) {
            throw new IllegalArgumentException(message.formatted(values));
        }
    }
}
