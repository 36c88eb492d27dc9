import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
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

              --default     Make Lanner the default JMS provider
              --url URL     Use this queue manager, and not one embedded in Payara
              --port PORT   The embedded queue manager's loopback port (at first 18010)
              --queue NAME  Create this queue and bind it as jms/queue/NAME; may be repeated
              --rar FILE    The adapter (default: ../target/lanner.rar, from this script)
              --domain DIR  The domain's folder (default: PAYARA_HOME/glassfish/domains/domain1)

            If the domain has an admin password, set AS_ADMIN_USER and AS_ADMIN_PASSWORDFILE, as for asadmin.""";
    private static final List<String> OPTIONS = List.of("--url", "--port", "--rar", "--domain");
    private static final String FACTORY = "jms/lanner";
    private static final String TRANSACTIONS = "server-config.transaction-service.";
    private static final Pattern ADMIN_PORT = Pattern.compile("Admin Port: (\\d+)");
    private static final Pattern FAILURE = Pattern.compile("Command \\S+ failed");
    private static final int WAIT_MINUTES = 5;

    private final Map<String, String> options = new HashMap<>();
    private final List<String> queues = new ArrayList<>();
    private final List<String> commands = new ArrayList<>();
    private final Path home;
    private final Path domain;
    private final Path config;
    private final Path rar;
    private boolean makeDefault;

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
            require(OPTIONS.contains(name) || name.equals("--queue"), "There is no option '%s'; see --help.", name);
            require(++i < args.length && !args[i].isBlank(), "%s needs a value.", name);
            require(!args[i].matches("(?s).*(\\$\\{|\\p{Cntrl}).*"), "%s cannot hold ${ or a control character.", name);
            if (name.equals("--queue")) {
                queues.add(args[i]);
            } else {
                require(options.put(name, args[i]) == null, "%s is given twice.", name);
            }
        }
        Path script = Path.of(System.getProperty("jdk.launcher.sourcefile"));
        home = Path.of(args[0]).toAbsolutePath().normalize();
        domain = path("--domain", home.resolve("glassfish/domains/domain1"));
        rar = path("--rar", script.resolveSibling("../target/lanner.rar"));
        config = domain.resolve("config/domain.xml");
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
    }

    private void check() throws IOException {
        require(Files.exists(commandLine()), "%s is not Payara's folder.", home);
        require(Files.isRegularFile(config), "There is no %s; check --domain.", config);
        require(Files.isRegularFile(rar), "There is no %s; run 'mvn -DskipTests package', or give --rar.", rar);
        require(
                options.getOrDefault("--url", "lanner://h").matches("lanner:(//|embedded:|memory:).+"),
                "--url must be lanner://HOST[:PORT], lanner:embedded:DIR or lanner:memory:NAME.");
        String port = options.getOrDefault("--port", "1");
        require(
                port.matches("[1-9]\\d{0,4}") && Integer.parseInt(port) <= 65_535,
                "--port must be from 1 to 65535, but was '%s'.",
                port);
        require(
                !options.containsKey("--port")
                        || !options.getOrDefault("--url", "").startsWith("lanner://"),
                "--port is for an embedded queue manager; put a remote one's port in --url.");
        for (String queue : queues) {
            require(queue.matches("\\w[\\w.-]*"), "--queue takes letters, digits, _ . and -, but was '%s'.", queue);
        }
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
            setProperty("Url", "--url");
            setProperty("Port", "--port");
        }
        commands.add("deploy --force=true --name lanner " + quoted(rar));
        // Otherwise only an application that declares a reference to the adapter sees MessageQueue and Lanner.
        commands.add("set server-config.connector-service.class-loading-policy=global");
        unless(
                "<connector-connection-pool[^>]* name=\"lanner-pool\"",
                "create-connector-connection-pool --raname lanner --connectiondefinition jakarta.jms.ConnectionFactory"
                        + " --transactionsupport XATransaction --steadypoolsize 0 --maxpoolsize 64"
                        + " --isconnectvalidatereq=true lanner-pool");
        unless("jndi-name=\"" + FACTORY + '"', "create-connector-resource --poolname lanner-pool " + FACTORY);
        for (String queue : queues) {
            unless(
                    Pattern.quote("jndi-name=\"jms/queue/" + queue + '"'),
                    "create-admin-object --raname lanner --restype jakarta.jms.Queue --property Name=%s jms/queue/%s"
                            .formatted(queue, queue));
        }
    }

    /** An empty value removes the property. */
    private void setProperty(String name, String option) {
        String property = "resources.resource-adapter-config.lanner.property." + name;
        commands.add("set " + quoted(property + "=" + options.getOrDefault(option, "")));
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
