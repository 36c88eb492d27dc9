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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Installs Lanner's resource adapter in a stopped WildFly or Payara. It is one file and needs only a JDK, so that it runs
 * from source and can be copied anywhere.
 */
@SuppressWarnings({"DefaultPackage", "AnnotateFormatMethod"}) // It is run from source, with no libraries.
public final class SetUp {
    private static final String USAGE = """
            Usage: java SetUp.java SERVER_HOME [options]
            Installs Lanner's resource adapter in a stopped WildFly or Payara. Payara is started for some seconds.
            Another run keeps what its options do not name.

              --default         Make Lanner the default JMS provider
              --url URL         Use this queue manager, and not one embedded in the server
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

            For WildFly, whose JNDI names begin with java:/
              --base-dir DIR    The server's folder (default: SERVER_HOME/standalone)
              --config NAME     Its configuration file (default: standalone.xml)

            For Payara
              --domain DIR      The domain's folder (default: SERVER_HOME/glassfish/domains/domain1)
              If the domain has an admin password, set AS_ADMIN_USER and AS_ADMIN_PASSWORDFILE, as for asadmin.""";

    private SetUp() {}

    public static void main(String[] args) throws InterruptedException {
        if (args.length == 0 || List.of(args).contains("--help")) {
            System.out.println(USAGE);
            System.exit(args.length == 0 ? 2 : 0);
        }
        try {
            Server server = Server.of(args);
            System.out.println(server.install());
            if (server.options.logsIn()) {
                System.out.println(
                        "On a remote queue manager, XA recovery needs a right: lanner grant USER recover 'system$'");
            }
        } catch (IllegalArgumentException refusal) {
            System.err.println(refusal.getMessage() + " Nothing was changed.");
            System.exit(2);
        } catch (IOException failure) {
            System.err.println("The set-up is incomplete. Fix the cause and run it again: " + failure.getMessage());
            System.exit(1);
        }
    }

    /** A refusal, which must come before the first change. */
    private static void require(boolean condition, String message, Object... values) {
        if (!condition) {
            throw new IllegalArgumentException(message.formatted(values));
        }
    }

    /** @param type Queue or Topic */
    private record Destination(String type, String name) {
        String jndiName() {
            return "jms/%s/%s".formatted(type.equals("Queue") ? "queue" : "topic", name);
        }
    }

    /** The command line, checked. */
    private static final class Options {
        private static final List<String> NAMES = List.of("--url", "--port", "--queue", "--topic", "--set", "--rar");
        private static final List<String> TEXTS =
                List.of("UserName", "Listen", "Tls", "Name", "Peers", "Directory", "HttpPort", "HttpHosts");
        private static final List<String> FILES = List.of(
                "PasswordFile", "Certificate", "Key", "KeyPasswordFile", "ClientCa", "PeerPasswords", "Declarations");

        final List<Destination> destinations = new ArrayList<>();
        boolean makeDefault;
        private final Map<String, String> values = new HashMap<>();
        private final Map<String, String> properties = new LinkedHashMap<>();

        Options(String[] args, List<String> serverOptions) {
            for (int i = 1; i < args.length; i++) {
                String name = args[i];
                if (name.equals("--default")) {
                    makeDefault = true;
                    continue;
                }
                // What follows an '=' may be a password, and is never repeated.
                require(
                        NAMES.contains(name) || serverOptions.contains(name),
                        "There is no option '%s'; see --help.",
                        name.replaceFirst("(?s)=.*", "=..."));
                require(++i < args.length && !args[i].isBlank(), "%s needs a value.", name);
                require(
                        !args[i].matches("(?s).*(\\$\\{|\\p{Cntrl}).*"),
                        "%s cannot hold ${ or a control character.",
                        name);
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
                    require(values.put(name, args[i]) == null, "%s is given twice.", name);
                }
            }
            require(Files.isRegularFile(rar()), "There is no %s; run 'mvn -DskipTests package', or give --rar.", rar());
            checkAddress();
        }

        String text(String option, String otherwise) {
            return values.getOrDefault(option, otherwise);
        }

        Path path(String option, Path otherwise) {
            return Path.of(text(option, otherwise.toString())).toAbsolutePath().normalize();
        }

        Path rar() {
            Path script = Path.of(System.getProperty("jdk.launcher.sourcefile"));
            Path packaged = script.resolveSibling("lanner.rar");
            return path("--rar", Files.exists(packaged) ? packaged : script.resolveSibling("../target/lanner.rar"));
        }

        boolean logsIn() {
            return !properties.getOrDefault("UserName", "").isEmpty();
        }

        /** Those to change. An empty value removes the property. */
        Map<String, String> adapterProperties(boolean installed) {
            Map<String, String> changes = new LinkedHashMap<>();
            if (!installed || values.containsKey("--url") || values.containsKey("--port")) {
                changes.put("Url", text("--url", ""));
                changes.put("Port", text("--port", values.containsKey("--url") ? "" : "18010"));
            }
            changes.putAll(properties);
            return changes;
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
            require(!name.equals("HttpPort") || value.isEmpty() || isPort(value), "HttpPort must be from 1 to 65535.");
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

        private void checkAddress() {
            require(
                    text("--url", "lanner://h").matches("lanners?://[^@?]+(\\?.*)?|lanner:(embedded|memory):.+"),
                    "--url must be lanner://HOST[:PORT], lanners://HOST[:PORT], lanner:embedded:DIR or lanner:memory:NAME.");
            String port = text("--port", "1");
            require(isPort(port), "--port must be from 1 to 65535, but was '%s'.", port);
            require(
                    !values.containsKey("--port") || !text("--url", "").matches("lanners?://.*"),
                    "--port is for an embedded queue manager; put a remote one's port in --url.");
        }

        private static boolean isPort(String text) {
            return text.matches("[1-9]\\d{0,4}") && Integer.parseInt(text) <= 65_535;
        }
    }

    /** A server, which is changed by commands to its own tool. */
    private abstract static class Server {
        private static final int WAIT_MINUTES = 5;

        final List<String> commands = new ArrayList<>();
        final Options options;

        Server(Options options) {
            this.options = options;
        }

        static Server of(String[] args) throws IOException {
            Path home = Path.of(args[0]).toAbsolutePath().normalize();
            if (Files.exists(home.resolve(WildFly.LAUNCHER))) {
                return new WildFly(home, new Options(args, List.of("--base-dir", "--config")));
            }
            require(Files.exists(home.resolve(Payara.LAUNCHER)), "%s is neither WildFly's folder nor Payara's.", home);
            return new Payara(home, new Options(args, List.of("--domain")));
        }

        /** Returns what to tell the user. */
        abstract String install() throws IOException, InterruptedException;

        abstract Path configuration();

        /** Whether the configuration had this before the run. */
        final boolean has(String pattern) throws IOException {
            return Pattern.compile(pattern)
                    .matcher(Files.readString(configuration()))
                    .find();
        }

        /** Recovery rolls back the unknown branches that carry its node id, so two servers must never share one. */
        static String randomNodeId() {
            return HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        }

        static ProcessBuilder java(String... arguments) {
            var builder = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1");
            builder.command().addAll(List.of(arguments));
            return builder;
        }

        /** Returns what the tool printed, if it succeeds. */
        static String run(String name, ProcessBuilder tool) throws IOException, InterruptedException {
            Path output = Files.createTempFile("lanner", ".log");
            Process process = tool.redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                if (!process.waitFor(WAIT_MINUTES, TimeUnit.MINUTES)) {
                    throw new IOException(name + " did not end in " + WAIT_MINUTES + " minutes.");
                }
                String printed = Files.readString(output);
                if (process.exitValue() != 0) {
                    throw new IOException(name + " failed.\n" + printed);
                }
                return printed;
            } finally {
                process.destroyForcibly().waitFor();
                Files.delete(output);
            }
        }
    }

    private static final class WildFly extends Server {
        static final String LAUNCHER = "jboss-modules.jar";

        private static final String ADAPTER = "/subsystem=resource-adapters/resource-adapter=lanner.rar";
        private static final String TRANSACTIONS = "/subsystem=transactions";
        private static final String FACTORY = "java:/jms/lanner";

        private final Path home;
        private final Path base;
        private final Path config;

        WildFly(Path home, Options options) {
            super(options);
            this.home = home;
            base = options.path("--base-dir", home.resolve("standalone"));
            String name = options.text("--config", "standalone.xml");
            require(name.matches("[\\w.-]+\\.xml"), "--config takes a file's name, such as standalone-full.xml.");
            config = base.resolve("configuration").resolve(name);
            require(Files.isRegularFile(config), "There is no %s; check --base-dir and --config.", config);
            // A running server would write its own configuration over ours.
            require(
                    ProcessHandle.allProcesses()
                            .flatMap(process ->
                                    process.info().arguments().stream().flatMap(Arrays::stream))
                            .noneMatch(("-Djboss.server.base.dir=" + base)::equals),
                    "WildFly is running in %s; stop it first.",
                    base);
        }

        @Override
        Path configuration() {
            return config;
        }

        @Override
        String install() throws IOException, InterruptedException {
            commands.add("embed-server --server-config=" + config.getFileName());
            installAdapter();
            enableMessaging();
            if (!has("node-identifier=\"(?!1\"|\\$\\{jboss\\.tx\\.node\\.id:1}\")")) {
                write(TRANSACTIONS, "node-identifier", "\"${jboss.tx.node.id:" + randomNodeId() + "}\"");
            }
            String warning = useJournalStore();
            commands.add("stop-embedded-server");
            execute();
            return "Lanner is set up in " + config + ". Its connection factory is " + FACTORY + "." + warning;
        }

        /**
         * The stock store empties a decision's file in order to write it again, so a kill can lose the decision. The
         * journal only appends. It does not read the stock store's files, so there must be none.
         *
         * @return a warning if the stock store has to stay, and otherwise an empty text
         */
        private String useJournalStore() throws IOException {
            if (has("<(use-journal-store|jdbc-store)")) {
                return "";
            }
            String kept =
                    "\nWarning: WildFly keeps its file store for transactions, in which a kill can lose a decision. ";
            if (!has("<object-store path=\"tx-object-store\" relative-to=\"jboss.server.data.dir\"/>")) {
                return kept
                        + "It is not in its stock place. Once it holds no transaction, set use-journal-store=true in "
                        + TRANSACTIONS + ".";
            }
            if (holdsTransactions(base.resolve("data/tx-object-store/ShadowNoFileLockStore/defaultStore"))) {
                return kept
                        + "It holds unfinished transactions. Let WildFly recover them, stop it, and run this again.";
            }
            write(TRANSACTIONS, "use-journal-store", "true");
            // At the stock 500, each commit would wait up to 2 ms for each of its two writes.
            addIfMissing("/system-property=HornetqJournalEnvironmentBean.bufferFlushesPerSecond", "value=4000");
            return "";
        }

        /** The two folders that are left out hold the names of resources and the addresses of past processes. */
        private static boolean holdsTransactions(Path store) throws IOException {
            try (Stream<Path> files = Files.exists(store) ? Files.walk(store) : Stream.empty()) {
                return files.filter(Files::isRegularFile)
                        .map(store::relativize)
                        .anyMatch(file -> !file.startsWith("EISNAME") && !file.startsWith("Recovery"));
            }
        }

        private void installAdapter() throws IOException {
            boolean installed = has("<resource-adapter id=\"lanner.rar\"");
            commands.add("deploy " + quoted(options.rar()) + " --name=lanner.rar --runtime-name=lanner.rar --force");
            addIfMissing(ADAPTER, "archive=lanner.rar, transaction-support=XATransaction");
            options.adapterProperties(installed).forEach(this::setProperty);
            // WildFly recovers a factory only if it has recovery credentials. To Lanner, (own) is the factory's login.
            // With tracking, it would close a connection that an application keeps from one transaction to the next.
            addIfMissing(
                    ADAPTER + "/connection-definitions=lanner",
                    "class-name=dev.lanner.ra.outbound.LannerManagedConnectionFactory, jndi-name=" + FACTORY
                            + ", max-pool-size=64, validate-on-match=true, security-application=true, tracking=false"
                            + ", recovery-username=\"(own)\", recovery-password=unused");
            for (Destination destination : options.destinations) {
                String object = ADAPTER + "/admin-objects=" + destination.type() + "-" + destination.name();
                addIfMissing(
                        object,
                        "class-name=dev.lanner.ra.Administered%s, jndi-name=%s"
                                .formatted(destination.type(), "java:/" + destination.jndiName()));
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
            if (options.makeDefault) {
                write("/subsystem=ejb3", "default-resource-adapter-name", "lanner.rar");
                write("/subsystem=ee/service=default-bindings", "jms-connection-factory", FACTORY);
            }
        }

        /** An empty value removes the property. */
        private void setProperty(String name, String value) {
            String property = ADAPTER + "/config-properties=" + name;
            commands.addAll(List.of(
                    "if (outcome == success) of " + property + ":read-resource", property + ":remove", "end-if"));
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
            ProcessBuilder cli = java(
                    "-Dfile.encoding=UTF-8",
                    "-Djboss.server.base.dir=" + base,
                    "-jar",
                    home.resolve(LAUNCHER).toString(),
                    "-mp",
                    home.resolve("modules").toString(),
                    "org.jboss.as.cli",
                    "--echo-command",
                    "--file=" + script);
            cli.environment().put("JBOSS_HOME", home.toString());
            try {
                run("WildFly's command line", cli);
            } finally {
                Files.delete(script);
            }
        }

        private static String quoted(Object text) {
            return '"' + text.toString().replaceAll("[\\\\\"$`]", "\\\\$0") + '"';
        }
    }

    private static final class Payara extends Server {
        static final String LAUNCHER = "glassfish/lib/client/appserver-cli.jar";

        private static final String FACTORY = "jms/lanner";
        private static final String TRANSACTIONS = "server-config.transaction-service.";
        private static final Pattern ADMIN_PORT = Pattern.compile("Admin Port: (\\d+)");
        private static final Pattern FAILURE = Pattern.compile("Command \\S+ failed");

        private final Path home;
        private final Path domain;
        private final Path config;

        Payara(Path home, Options options) throws IOException {
            super(options);
            this.home = home;
            domain = options.path("--domain", home.resolve("glassfish/domains/domain1"));
            config = domain.resolve("config/domain.xml");
            require(Files.isRegularFile(config), "There is no %s; check --domain.", config);
            // Recovery takes effect at the next start, so a running domain would do its work unprotected.
            Path pid = domain.resolve("config/pid");
            require(
                    !Files.exists(pid)
                            || ProcessHandle.of(
                                            Long.parseLong(Files.readString(pid).strip()))
                                    .flatMap(process -> process.info().command())
                                    .filter(command -> command.contains("java"))
                                    .isEmpty(),
                    "Payara is running in %s; stop it first.",
                    domain);
        }

        @Override
        Path configuration() {
            return config;
        }

        @Override
        String install() throws IOException, InterruptedException {
            enableRecovery();
            installAdapter();
            if (options.makeDefault) {
                commands.add("set resources.connector-resource.jms/__defaultConnectionFactory.pool-name=lanner-pool");
                commands.add("create-system-properties com.sun.enterprise.connectors.inbound.ramid=lanner");
            }
            execute();
            return "Lanner is set up in " + domain + ". Its connection factory is " + FACTORY + ".";
        }

        private void enableRecovery() throws IOException {
            commands.add("set " + TRANSACTIONS + "automatic-recovery=true");
            // Without this, Payara recovers only as it starts.
            unless(
                    "name=\"pending-txn-cleanup-interval\"",
                    "set " + TRANSACTIONS + "property.pending-txn-cleanup-interval=30");
            unless("name=\"xa-servername\"", "set " + TRANSACTIONS + "property.xa-servername=" + randomNodeId());
        }

        private void installAdapter() throws IOException {
            // The settings come first, or the adapter would start with an embedded queue manager that nobody wants.
            boolean installed = has("<resource-adapter-config[^>]* resource-adapter-name=\"lanner\"");
            if (!installed) {
                commands.add("create-resource-adapter-config lanner");
            }
            options.adapterProperties(installed).forEach(this::setProperty);
            commands.add("deploy --force=true --name lanner " + quoted(options.rar()));
            // Otherwise only an application that declares a reference to the adapter sees MessageQueue and Lanner.
            commands.add("set server-config.connector-service.class-loading-policy=global");
            unless(
                    "<connector-connection-pool[^>]* name=\"lanner-pool\"",
                    "create-connector-connection-pool --raname lanner --connectiondefinition jakarta.jms.ConnectionFactory"
                            + " --transactionsupport XATransaction --steadypoolsize 0 --maxpoolsize 64"
                            + " --isconnectvalidatereq=true lanner-pool");
            unless("jndi-name=\"" + FACTORY + '"', "create-connector-resource --poolname lanner-pool " + FACTORY);
            for (Destination destination : options.destinations) {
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
                asadmin(
                        "--host=localhost",
                        "--port=" + port.group(1),
                        "multimode",
                        "--encoding=UTF-8",
                        "--file=" + script);
            } finally {
                Files.delete(script);
                asadmin("stop-domain", domains, name);
            }
        }

        /** Runs what bin/asadmin would, with no shell in between, and returns its output. */
        private String asadmin(String... arguments) throws IOException, InterruptedException {
            ProcessBuilder asadmin =
                    java("-Duser.language=en", "-jar", home.resolve(LAUNCHER).toString(), "--interactive=false");
            asadmin.command().addAll(List.of(arguments));
            // Otherwise a starting domain takes commands while it is still loading the adapter that they replace.
            asadmin.environment()
                    .merge("JDK_JAVA_OPTIONS", "-Dfish.payara.ready-after-applications=true", "%s %s"::formatted);
            String printed = run("asadmin", asadmin);
            // The exit code of multimode is only that of its last command.
            if (FAILURE.matcher(printed).find()) {
                throw new IOException("asadmin failed.\n" + printed);
            }
            return printed;
        }

        private static String quoted(Object text) {
            return '"' + text.toString().replaceAll("[\\\\\"]", "\\\\$0") + '"';
        }
    }
}
