package dev.lanner.server;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Secrets;
import dev.lanner.client.SecurityAdmin;
import dev.lanner.cluster.ClusterMember;
import dev.lanner.cluster.MemberOptions;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.EmbeddedManagers.Share;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.manager.SharedManagers;
import dev.lanner.operations.declare.Declarations;
import dev.lanner.server.cli.Failures;
import dev.lanner.server.settings.ServerSettings;
import dev.lanner.server.trigger.TriggerDefinition;
import dev.lanner.server.trigger.Triggers;
import dev.lanner.web.WebOptions;
import dev.lanner.web.WebServer;
import java.lang.System.Logger.Level;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts of {@code lanner server}. They start in order and stop in reverse: triggers, HTTP, the queue manager. */
final class Server implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.lanner.server");
    private static final String ADMIN = "LANNER_ADMIN";

    private final ServerSettings settings;
    private final Map<String, String> environment;
    private final Declarations declarations;
    private final List<TriggerDefinition> triggerDefinitions;
    private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
    private final CompletableFuture<LannerException> refusal = new CompletableFuture<>();
    private volatile @Nullable Triggers triggers;
    private boolean closed;

    /**
     * Where it can be reached.
     *
     * @param explorer the link for a browser, which has the token while there are no users
     */
    record Addresses(
            String url, @Nullable String http, @Nullable String explorer) {}

    /** Checks the rest of the configuration file, and opens nothing. */
    Server(ServerSettings settings, Map<String, String> environment) {
        this.settings = settings;
        this.environment = environment;
        declarations = Declarations.read(settings.file());
        triggerDefinitions = Triggers.read(settings.file());
    }

    /** A stop waits for this, so that no part starts behind it. */
    synchronized Addresses start(Consumer<String> notes) {
        if (closed) {
            throw new LannerException(ErrorCode.CLOSED, "The server was stopped while it started.");
        }
        var owner = new Connector(LannerUrl.embedded(settings.data()));
        MemberOptions member = settings.member();
        Share manager = keep(
                member == null
                        ? SharedManagers.inFolder(settings.data(), settings.capacity())
                        : ClusterMember.open(member, settings.data(), settings.capacity(), new AsMember(owner)));
        keep(owner);
        if (member == null) {
            setUp(owner, notes);
        }
        String url = manager.listen(settings.endpoint());
        WebServer web = startHttp(owner, notes);
        if (member == null) {
            startTriggers(owner);
        }
        return new Addresses(url, web == null ? null : web.url(), web == null ? null : web.link());
    }

    /** Returns only if a cluster refuses this server, with the cause. */
    LannerException awaitRefusal() {
        return refusal.join();
    }

    /** A member can do the rest of its start only once it leads. Its triggers then wait whenever it does not. */
    private final class AsMember implements ClusterMember.Listener {
        private final Connector owner;

        AsMember(Connector owner) {
            this.owner = owner;
        }

        @Override
        public void leading() {
            try {
                if (triggers == null) {
                    setUp(owner, note -> LOG.log(Level.INFO, note));
                    startTriggers(owner);
                }
            } catch (LannerException failure) {
                LOG.log(
                        Level.ERROR,
                        "This member serves without its declarations and triggers: " + failure.getMessage());
            }
        }

        @Override
        public void refused(LannerException cause) {
            refusal.complete(cause);
        }
    }

    private void startTriggers(Connector owner) {
        triggers = keep(Triggers.start(triggerDefinitions, owner));
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception failure) {
                LOG.log(Level.WARNING, "A part did not stop cleanly.", failure);
            }
        }
    }

    private <T extends AutoCloseable> T keep(T part) {
        parts.push(part);
        return part;
    }

    private @Nullable WebServer startHttp(Connector owner, Consumer<String> notes) {
        for (Iterator<Endpoint> choices = settings.httpEndpoints().iterator(); choices.hasNext(); ) {
            Endpoint endpoint = choices.next();
            try {
                return keep(WebServer.start(
                        owner,
                        WebOptions.on(endpoint)
                                .withHosts(settings.httpHosts())
                                .withPages(settings.httpPages())
                                .withTriggers(this::triggerStates)));
            } catch (LannerException failure) {
                if (failure.code() != ErrorCode.PORT_IN_USE) {
                    throw failure;
                } else if (!choices.hasNext()) {
                    throw Failures.advised(
                            failure, "That is the port for HTTP: set --http-port to another, or to off.");
                }
                notes.accept("Port %d cannot be had, so HTTP has a free one. To keep it on one port, set --http-port."
                        .formatted(endpoint.port()));
            }
        }
        return null;
    }

    private List<Map<String, Object>> triggerStates() {
        Triggers running = triggers;
        return running == null ? List.of() : running.states();
    }

    /** Before it listens, so that the first client finds the users, queues and rights in place. */
    private void setUp(Connector owner, Consumer<String> notes) {
        String name = settings.name();
        boolean wantsAdministrator = environment.keySet().stream().anyMatch(key -> key.startsWith(ADMIN + "_"));
        if (name == null && !wantsAdministrator && declarations.isEmpty()) {
            return;
        }
        try (Client client = owner.connect()) {
            if (name != null) {
                client.peers().setName(name);
            }
            if (wantsAdministrator) {
                notes.accept(addFirstAdministrator(client.security()));
            }
            try {
                declarations.applyAtStart(client, notes, notes);
            } catch (LannerException failure) {
                throw Failures.advised(failure, "The server was not started.");
            }
        }
    }

    /** Once there are users the variables are not read, so their secret can be taken away, and a new password stays. */
    private String addFirstAdministrator(SecurityAdmin security) {
        if (!security.accounts().stream().allMatch(Account::isGroup)) {
            return "There are users already, so the %s variables are ignored.".formatted(ADMIN);
        }
        Login first = Secrets.login(environment, ADMIN);
        if (first.password().isEmpty()) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The first administrator needs %1$s_USER, and %1$s_PASSWORD or %1$s_PASSWORD_FILE. The server was not started."
                            .formatted(ADMIN));
        }
        security.addUser(first.user(), PasswordHash.of(first.password()), true);
        return "Added the administrator '%s'. Logins are now on.".formatted(QueueName.foldCase(first.user()));
    }
}
