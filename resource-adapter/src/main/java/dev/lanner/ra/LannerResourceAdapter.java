package dev.lanner.ra;

import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.error.LannerException;
import dev.lanner.operations.Section;
import dev.lanner.operations.declare.Declarations;
import dev.lanner.ra.inbound.Activation;
import dev.lanner.ra.inbound.LannerActivationSpec;
import dev.lanner.ra.shared.AdapterLogin;
import dev.lanner.ra.shared.Detached;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Recovery;
import dev.lanner.ra.shared.Route;
import dev.lanner.ra.shared.ServerTransaction;
import dev.lanner.ra.shared.Settings;
import dev.lanner.web.WebServer;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Lanner in an application server. With no settings it runs a queue manager in the server's data folder. */
public final class LannerResourceAdapter extends AdapterProperties implements Host {
    private static final System.Logger LOG = System.getLogger("dev.lanner.ra");
    private static final String WILDFLY_DATA = "jboss.server.data.dir";
    private static final String PAYARA_DATA = "com.sun.aas.instanceRoot";
    private static final Duration HTTP_CLOSE_WAIT = Duration.ofSeconds(30);

    /** WildFly makes a definition's instance under the application's class loader, and the configured one under ours. */
    private final boolean servesDefinition = System.getProperty(WILDFLY_DATA) != null
            && Thread.currentThread().getContextClassLoader() != LannerResourceAdapter.class.getClassLoader();

    private final Duration patience;
    private final Set<String> recovered = ConcurrentHashMap.newKeySet();
    private final List<Activation> activations = new ArrayList<>();
    private @Nullable Configured configured;
    private @Nullable WebServer web;
    private volatile @Nullable BootstrapContext context;
    private volatile @Nullable TransactionSynchronizationRegistry transactions;

    public LannerResourceAdapter() {
        this(Links.START_WAIT);
    }

    LannerResourceAdapter(Duration patience) {
        this.patience = patience;
    }

    @Override
    public synchronized void start(BootstrapContext server) throws ResourceAdapterInternalException {
        try {
            if (configured != null && configured.links().isClosed()) {
                configured = null;
            }
            Configured home = configured();
            LannerUrl address = resolve("Url", null);
            Ports ports = address.kind() == LannerUrl.Kind.TCP ? Ports.NONE : Ports.of(this);
            Peering peering = PeerProperties.read(getName(), getPeers(), getPeerPasswords(), getDirectory());
            Path file = servesDefinition ? null : Settings.path("Declarations", getDeclarations());
            if (file != null) {
                home.links()
                        .chores()
                        .expect(address, Settings.parse("Declarations", () -> Declarations.read(Section.read(file))));
            }
            home.links().retain();
            context = server;
            if (!servesDefinition) {
                if (peering != null && address.kind() != LannerUrl.Kind.TCP) {
                    home.links().join(address, peering);
                }
                home.links().chores().declare();
                serve(home.links(), address, ports);
                home.publish();
            }
        } catch (InvalidPropertyException | LannerException failure) {
            stop();
            throw new ResourceAdapterInternalException(failure.getMessage(), failure);
        }
    }

    @Override
    public void stop() {
        Configured home;
        WebServer serving;
        synchronized (this) {
            serving = web;
            web = null;
            home = context == null ? null : configured;
            context = null;
        }
        if (serving != null) {
            Detached.runWithin(HTTP_CLOSE_WAIT, serving::close);
        }
        if (home != null) {
            if (!servesDefinition) {
                home.withdraw();
            }
            deactivate(activation -> true);
            home.links().release();
            RecordCaches.displace();
        }
    }

    @Override
    public void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec spec) throws ResourceException {
        try {
            var activation = new Activation(this, endpoints, ours(spec));
            BootstrapContext server = register(activation);
            try {
                activation.start(server.getWorkManager());
            } catch (InvalidPropertyException failure) {
                deactivate(activation::equals);
                throw failure;
            }
        } catch (InvalidPropertyException failure) {
            throw new NotSupportedException(failure.getMessage(), failure);
        }
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
        deactivate(activation -> activation.isFor(endpoints, spec));
    }

    @Override
    public XAResource[] getXAResources(ActivationSpec[] specs) throws ResourceException {
        Links links = links();
        Map<String, List<Route>> byAddress = new HashMap<>();
        for (ActivationSpec spec : specs) {
            Route route = ours(spec).route(this);
            byAddress
                    .computeIfAbsent(route.url().address(), address -> new ArrayList<>())
                    .add(route);
        }
        return byAddress.values().stream()
                .map(routes -> new Recovery(links, routes))
                .toArray(XAResource[]::new);
    }

    @Override
    public LannerUrl resolve(String property, @Nullable String own) throws InvalidPropertyException {
        return Settings.parseUrl(
                own == null ? "Url" : property,
                Settings.url(own, () -> configured().url()));
    }

    @Override
    public void admitFactory(LannerUrl address) throws InvalidPropertyException {
        if (!servesDefinition) {
            recovered.add(address.address());
        } else if (!configured().recovered().contains(address.address())) {
            throw Settings.invalid(
                    "Url",
                    "WildFly recovers only the connection definitions of the configured adapter, and none of them is for "
                            + address.address() + ". Add one with recovery credentials, or leave Url unset.");
        }
    }

    @Override
    public @Nullable ServerTransaction transaction() {
        BootstrapContext server = context;
        try {
            if (transactions == null && server != null) {
                transactions = server.getTransactionSynchronizationRegistry();
            }
        } catch (RuntimeException noJndi) {
            return null; // Payara looks it up in java:comp, which a thread that it does not manage may lack.
        }
        return transactions == null ? null : ServerTransaction.in(transactions);
    }

    @Override
    public Links links() throws InvalidPropertyException {
        return configured().links();
    }

    /** Settled on first use, which on WildFly comes before the start. */
    private synchronized Configured configured() throws InvalidPropertyException {
        if (configured == null) {
            configured = servesDefinition ? Configured.find(getUrl(), patience) : configure();
        }
        return configured;
    }

    private Configured configure() throws InvalidPropertyException {
        if (getPasswordFile() != null && Settings.text(getPassword()) != null) {
            throw Settings.invalid("PasswordFile", "It cannot be set together with Password. Remove one.");
        }
        if (getPasswordFile() != null && getUserName() == null) {
            throw Settings.invalid("UserName", "It is not set, but PasswordFile is.");
        }
        String text = Settings.url(getUrl(), LannerResourceAdapter::embeddedUrl);
        var login = new AdapterLogin(
                Settings.parseUrl("Url", text),
                Settings.login("UserName", getUserName(), getPassword()),
                Settings.path("PasswordFile", getPasswordFile()));
        return new Configured(text, recovered, new Links(login));
    }

    private void serve(Links links, LannerUrl address, Ports ports) {
        if (ports.messages() != null) {
            LOG.log(Level.INFO, "Lanner is ready at {0}", links.listen(address, ports.messages()));
        }
        if (ports.http() != null) {
            web = links.serveHttp(address, ports.http());
            LOG.log(Level.INFO, "The explorer of Lanner is at {0}", web.url());
        }
    }

    private synchronized BootstrapContext register(Activation activation) throws ResourceException {
        BootstrapContext server = context;
        if (server == null) {
            throw new NotSupportedException("Lanner's resource adapter is not started, so it cannot serve a bean.");
        }
        for (Activation other : activations) {
            activation.checkApartFrom(other);
        }
        activations.add(activation);
        return server;
    }

    /** They stay listed until they have ended, so that a stop does not close the links under their deliveries. */
    private void deactivate(Predicate<Activation> chosen) {
        List<Activation> ending;
        synchronized (this) {
            ending = activations.stream().filter(chosen).toList();
        }
        ending.forEach(Activation::stop);
        ending.forEach(Activation::awaitEnd);
        synchronized (this) {
            activations.removeAll(ending);
        }
    }

    private static String embeddedUrl() throws InvalidPropertyException {
        String data = System.getProperty(WILDFLY_DATA, System.getProperty(PAYARA_DATA));
        if (data == null) {
            throw Settings.invalid(
                    "Url", "This server's data folder is unknown. Set lanner:embedded:DIR or lanner://HOST[:PORT].");
        }
        return "lanner:embedded:" + Path.of(data, "lanner");
    }

    private static LannerActivationSpec ours(ActivationSpec spec) throws NotSupportedException {
        if (spec instanceof LannerActivationSpec ours) {
            return ours;
        }
        throw new NotSupportedException("Lanner takes only its own activation spec, but was given " + spec + ".");
    }
}
