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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Lanner in an application server. With no settings it runs a queue manager in the server's data folder. */
public final class LannerResourceAdapter implements Host {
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
    private @Nullable String url;
    private @Nullable String port;
    private @Nullable String listen;
    private @Nullable String tls;
    private @Nullable String certificate;
    private @Nullable String key;
    private @Nullable String keyPasswordFile;
    private @Nullable String clientCa;
    private @Nullable String userName;
    private @Nullable String password;
    private @Nullable String passwordFile;
    private @Nullable String name;
    private @Nullable String peers;
    private @Nullable String peerPasswords;
    private @Nullable String directory;
    private @Nullable String declarations;
    private @Nullable String httpPort;
    private @Nullable String httpHosts;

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
            Peering peering = PeerProperties.read(name, peers, peerPasswords, directory);
            Path file = servesDefinition ? null : Settings.path("Declarations", declarations);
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

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(@Nullable String value) {
        url = Settings.text(value);
    }

    public @Nullable String getPort() {
        return port;
    }

    public void setPort(@Nullable String value) {
        port = Settings.text(value);
    }

    public @Nullable String getListen() {
        return listen;
    }

    public void setListen(@Nullable String value) {
        listen = Settings.text(value);
    }

    public @Nullable String getTls() {
        return tls;
    }

    public void setTls(@Nullable String value) {
        tls = Settings.text(value);
    }

    public @Nullable String getCertificate() {
        return certificate;
    }

    public void setCertificate(@Nullable String value) {
        certificate = Settings.text(value);
    }

    public @Nullable String getKey() {
        return key;
    }

    public void setKey(@Nullable String value) {
        key = Settings.text(value);
    }

    public @Nullable String getKeyPasswordFile() {
        return keyPasswordFile;
    }

    public void setKeyPasswordFile(@Nullable String value) {
        keyPasswordFile = Settings.text(value);
    }

    public @Nullable String getClientCa() {
        return clientCa;
    }

    public void setClientCa(@Nullable String value) {
        clientCa = Settings.text(value);
    }

    public @Nullable String getUserName() {
        return userName;
    }

    public void setUserName(@Nullable String value) {
        userName = Settings.text(value);
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String value) {
        password = value;
    }

    public @Nullable String getPasswordFile() {
        return passwordFile;
    }

    public void setPasswordFile(@Nullable String value) {
        passwordFile = Settings.text(value);
    }

    public @Nullable String getName() {
        return name;
    }

    public void setName(@Nullable String value) {
        name = Settings.text(value);
    }

    public @Nullable String getPeers() {
        return peers;
    }

    public void setPeers(@Nullable String value) {
        peers = Settings.text(value);
    }

    public @Nullable String getPeerPasswords() {
        return peerPasswords;
    }

    public void setPeerPasswords(@Nullable String value) {
        peerPasswords = Settings.text(value);
    }

    public @Nullable String getDirectory() {
        return directory;
    }

    public void setDirectory(@Nullable String value) {
        directory = Settings.text(value);
    }

    public @Nullable String getDeclarations() {
        return declarations;
    }

    public void setDeclarations(@Nullable String value) {
        declarations = Settings.text(value);
    }

    public @Nullable String getHttpPort() {
        return httpPort;
    }

    public void setHttpPort(@Nullable String value) {
        httpPort = Settings.text(value);
    }

    public @Nullable String getHttpHosts() {
        return httpHosts;
    }

    public void setHttpHosts(@Nullable String value) {
        httpHosts = Settings.text(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LannerResourceAdapter adapter && settings().equals(adapter.settings());
    }

    @Override
    public int hashCode() {
        return Objects.hash(url, port, userName);
    }

    private List<@Nullable String> settings() {
        return Arrays.asList(
                url,
                port,
                listen,
                tls,
                certificate,
                key,
                keyPasswordFile,
                clientCa,
                userName,
                password,
                passwordFile,
                name,
                peers,
                peerPasswords,
                directory,
                declarations,
                httpPort,
                httpHosts);
    }

    /** Settled on first use, which on WildFly comes before the start. */
    private synchronized Configured configured() throws InvalidPropertyException {
        if (configured == null) {
            configured = servesDefinition ? Configured.find(url, patience) : configure();
        }
        return configured;
    }

    private Configured configure() throws InvalidPropertyException {
        if (passwordFile != null && Settings.text(password) != null) {
            throw Settings.invalid("PasswordFile", "It cannot be set together with Password. Remove one.");
        }
        if (passwordFile != null && userName == null) {
            throw Settings.invalid("UserName", "It is not set, but PasswordFile is.");
        }
        String text = Settings.url(url, LannerResourceAdapter::embeddedUrl);
        var login = new AdapterLogin(
                Settings.parseUrl("Url", text),
                Settings.login("UserName", userName, password),
                Settings.path("PasswordFile", passwordFile));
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

    private void deactivate(Predicate<Activation> chosen) {
        List<Activation> ending;
        synchronized (this) {
            ending = activations.stream().filter(chosen).toList();
            activations.removeAll(ending);
        }
        ending.forEach(Activation::stop);
        ending.forEach(Activation::awaitEnd);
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
