import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Installs Lanner's resource adapter in a stopped Payara domain. It needs only a JDK, so it can be copied anywhere. */
@SuppressWarnings({"DefaultPackage", "AnnotateFormatMethod"}) // It is run from source, with no libraries.
public final class SetUpPayara {
    private static final String USAGE = """
            Usage: java SetUpPayara.java PAYARA_HOME [options]
            Starts a stopped Payara domain, installs Lanner's resource adapter in it, and stops it again.
            Another run changes only what its options name.

              --default         Make Lanner the default JMS provider
              --url URL         Use this queue manager, and not one embedded in Payara
              --port PORT       The embedded queue manager's port (at first 18010, on loopback)
              --queue NAME      Create this queue and bind it as jms/queue/NAME; may be repeated
              --topic NAME      Create this topic and bind it as jms/topic/NAME; may be repeated
              --set NAME=VALUE  Set a property of the adapter, or with no value remove it; may be repeated
                                To log in: UserName, PasswordFile
                                To serve others: Listen, Tls, Certificate, Key, KeyPasswordFile, ClientCa
                                To forward: Name, Peers, PeerPasswords, Directory
                                To declare queues and rights: Declarations
                                For the explorer and the API: HttpPort, HttpHosts
              --rar FILE        The adapter (default: lanner.rar beside this script, or else in ../target)
              --domain DIR      The domain's folder (default: PAYARA_HOME/glassfish/domains/domain1)

            If the domain has an admin password, set AS_ADMIN_USER and AS_ADMIN_PASSWORDFILE, as for asadmin.""";
    private static final List<String> OPTIONS =
            List.of("--url", "--port", "--queue", "--topic", "--set", "--rar", "--domain");
    private static final List<String> TEXTS =
            List.of("UserName", "Listen", "Tls", "Name", "Peers", "Directory", "HttpPort", "HttpHosts");
    private static final List<String> FILES = List.of(
            "PasswordFile", "Certificate", "Key", "KeyPasswordFile", "ClientCa", "PeerPasswords", "Declarations");
    private static final String FACTORY = "jms/lanner";
    private static final String TRANSACTIONS = "server-config.transaction-service.";
    private static final Pattern ADMIN_PORT = Pattern.compile("Admin Port: (\\d+)");
    private static final Pattern FAILURE = Pattern.compile("Command \\S+ failed");
    private static final int WAIT_MINUTES = 5;

    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<Destination> destinations = new ArrayList<>();
    private final List<String> commands = new ArrayList<>();
    private final Path home;
    private final Path domain;
    private final Path config;
    private final Path rar;
    private boolean makeDefault;

    /** @param type Queue or Topic */
    private record Destination(String type, String name) {
        String jndiName() {
            return "jms/%s/%s".formatted(type.equals("Queue") ? "queue" : "topic", name);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length == 0 || List.of(args).contains("--help")) {
            System.out.println(USAGE);
            System.exit(args.length == 0 ? 2 : 0);
        }
        try {
            new SetUpPayara(args).run();
        } catch (IllegalArgumentException refusal) {
            System.err.println(refusal.getMessage() + " Nothing was changed.");
            System.exit(2);
        } catch (IOException failure) {
            System.err.println("The set-up is incomplete. Fix the cause and run it again: " + failure.getMessage());
            System.exit(1);
        }
    }

    private SetUpPayara(String[] args) {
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
        domain = path("--domain", home.resolve("glassfish/domains/domain1"));
        Path packaged = script.resolveSibling("lanner.rar");
        rar = path("--rar", Files.exists(packaged) ? packaged : script.resolveSibling("../target/lanner.rar"));
        config = domain.resolve("config/domain.xml");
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
        enableRecovery();
        installAdapter();
        if (makeDefault) {
            commands.add("set resources.connector-resource.jms/__defaultConnectionFactory.pool-name=lanner-pool");
            commands.add("create-system-properties com.sun.enterprise.connectors.inbound.ramid=lanner");
        }
        execute();
        System.out.println("Lanner is set up in " + domain + ". Its connection factory is " + FACTORY + ".");
        if (!properties.getOrDefault("UserName", "").isEmpty()) {
            System.out.println(
                    "On a remote queue manager, XA recovery needs a right: lanner grant USER recover 'system$'");
        }
    }

    private void check() throws IOException {
        require(Files.exists(commandLine()), "%s is not Payara's folder.", home);
        require(Files.isRegularFile(config), "There is no %s; check --domain.", config);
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

        // Recovery takes effect at the next start, so a running domain would do its work unprotected.
        Path pid = domain.resolve("config/pid");
        require(
                !Files.exists(pid)
                        || ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                                .flatMap(process -> process.info().command())
                                .filter(command -> command.contains("java"))
                                .isEmpty(),
                "Payara is running in %s; stop it first.",
                domain);
    }

    private void enableRecovery() throws IOException {
        commands.add("set " + TRANSACTIONS + "automatic-recovery=true");
        // Without this, Payara recovers only as it starts.
        unless(
                "name=\"pending-txn-cleanup-interval\"",
                "set " + TRANSACTIONS + "property.pending-txn-cleanup-interval=30");
        // Recovery rolls back the unknown branches that carry its name, so two servers must never share one.
        String id = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        unless("name=\"xa-servername\"", "set " + TRANSACTIONS + "property.xa-servername=" + id);
    }

    private void installAdapter() throws IOException {
        // The settings come first, or the adapter would start with an embedded queue manager that nobody wants.
        if (!has("<resource-adapter-config[^>]* resource-adapter-name=\"lanner\"")) {
            commands.add("create-resource-adapter-config lanner");
            if (!options.containsKey("--url")) {
                options.putIfAbsent("--port", "18010");
            }
        }
        if (options.containsKey("--url") || options.containsKey("--port")) {
            setProperty("Url", options.getOrDefault("--url", ""));
            setProperty("Port", options.getOrDefault("--port", ""));
        }
        properties.forEach(this::setProperty);
        commands.add("deploy --force=true --name lanner " + quoted(rar));
        // Otherwise only an application that declares a reference to the adapter sees MessageQueue and Lanner.
        commands.add("set server-config.connector-service.class-loading-policy=global");
        unless(
                "<connector-connection-pool[^>]* name=\"lanner-pool\"",
                "create-connector-connection-pool --raname lanner --connectiondefinition jakarta.jms.ConnectionFactory"
                        + " --transactionsupport XATransaction --steadypoolsize 0 --maxpoolsize 64"
                        + " --isconnectvalidatereq=true lanner-pool");
        unless("jndi-name=\"" + FACTORY + '"', "create-connector-resource --poolname lanner-pool " + FACTORY);
        for (Destination destination : destinations) {
            unless(
                    Pattern.quote("jndi-name=\"" + destination.jndiName() + '"'),
                    "create-admin-object --raname lanner --restype jakarta.jms.%s --property Name=%s %s"
                            .formatted(destination.type(), destination.name(), destination.jndiName()));
        }
    }

    /** An empty value removes the property. */
    private void setProperty(String name, String value) {
        String property = "resources.resource-adapter-config.lanner.property." + name;
        commands.add("set " + quoted(property + "=" + value));
    }

    private void unless(String pattern, String command) throws IOException {
        if (!has(pattern) && !commands.contains(command)) {
            commands.add(command);
        }
    }

    private boolean has(String pattern) throws IOException {
        return Pattern.compile(pattern).matcher(Files.readString(config)).find();
    }

    private void execute() throws IOException, InterruptedException {
        String domains = "--domaindir=" + domain.getParent();
        String name = domain.getFileName().toString();
        String started = asadmin("start-domain", domains, name);
        Path script = Files.write(Files.createTempFile("lanner", ".asadmin"), commands);
        try {
            Matcher port = ADMIN_PORT.matcher(started);
            if (!port.find()) {
                throw new IOException("Payara did not name its admin port.\n" + started);
            }
            asadmin("--host=localhost", "--port=" + port.group(1), "multimode", "--encoding=UTF-8", "--file=" + script);
        } finally {
            Files.delete(script);
            asadmin("stop-domain", domains, name);
        }
    }

    /** Runs what bin/asadmin would, with no shell in between, and returns its output. */
    private String asadmin(String... arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-Duser.language=en"));
        command.addAll(List.of("-jar", commandLine().toString(), "--interactive=false"));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile("lanner", ".log");
        var builder = new ProcessBuilder(command);
        // Otherwise a starting domain takes commands while it is still loading the adapter that they replace.
        builder.environment()
                .merge("JDK_JAVA_OPTIONS", "-Dfish.payara.ready-after-applications=true", "%s %s"::formatted);
        Process asadmin = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            if (!asadmin.waitFor(WAIT_MINUTES, TimeUnit.MINUTES)) {
                throw new IOException("asadmin did not end in " + WAIT_MINUTES + " minutes.");
            }
            String printed = Files.readString(output);
            // The exit code of multimode is only that of its last command.
            if (asadmin.exitValue() != 0 || FAILURE.matcher(printed).find()) {
                throw new IOException("asadmin failed.\n" + printed);
            }
            return printed;
        } finally {
            asadmin.destroyForcibly().waitFor();
            Files.delete(output);
        }
    }

    private Path commandLine() {
        return home.resolve("glassfish/lib/client/appserver-cli.jar");
    }

    private Path path(String option, Path otherwise) {
        Path path = options.containsKey(option) ? Path.of(options.get(option)) : otherwise;
        return path.toAbsolutePath().normalize();
    }

    private static String quoted(Object text) {
        return '"' + text.toString().replaceAll("[\\\\\"]", "\\\\$0") + '"';
    }

    private static void require(boolean condition, String message, Object... values) {
        if (!condition) {
            throw new IllegalArgumentException(message.formatted(values));
        }
    }
}
