package dev.lanner.ra;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.ra.inbound.Activation;
import dev.lanner.ra.inbound.LannerActivationSpec;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.Settings;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.TransactionSynchronizationRegistry;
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
    private static final String WILDFLY_DATA = "jboss.server.data.dir";
    private static final String PAYARA_DATA = "com.sun.aas.instanceRoot";
    private static final int PORT_MAX = 65_535;

    /** WildFly makes a definition's instance under the application's class loader, and the configured one under ours. */
    private final boolean servesDefinition = System.getProperty(WILDFLY_DATA) != null
            && Thread.currentThread().getContextClassLoader() != LannerResourceAdapter.class.getClassLoader();

    private final Duration patience;
    private final Set<String> recovered = ConcurrentHashMap.newKeySet();
    private final List<Activation> activations = new ArrayList<>();
    private @Nullable Configured configured;
    private volatile @Nullable BootstrapContext context;
    private volatile @Nullable TransactionSynchronizationRegistry transactions;
    private @Nullable String url;
    private @Nullable String port;
    private @Nullable String userName;
    private @Nullable String password;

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
            int loopbackPort = port == null ? 0 : Settings.number("Port", port, PORT_MAX);
            home.links().retain();
            context = server;
            if (!servesDefinition) {
                if (loopbackPort != 0 && address.kind() != LannerUrl.Kind.TCP) {
                    home.links().listen(address, loopbackPort);
                }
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
        synchronized (this) {
            home = context == null ? null : configured;
            context = null;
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
        Activation activation;
        try {
            activation = new Activation(this, endpoints, ours(spec));
        } catch (InvalidPropertyException failure) {
            throw new NotSupportedException(failure.getMessage(), failure);
        }
        BootstrapContext server;
        synchronized (this) {
            server = context;
            if (server == null) {
                throw new NotSupportedException("Lanner's resource adapter is not started, so it cannot serve a bean.");
            }
            activations.add(activation);
        }
        activation.start(server.getWorkManager());
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
        deactivate(activation -> activation.isFor(endpoints, spec));
    }

    @Override
    public XAResource[] getXAResources(ActivationSpec[] specs) throws ResourceException {
        Map<String, XAResource> byAddress = new HashMap<>();
        try {
            for (ActivationSpec spec : specs) {
                LannerUrl address = ours(spec).queueManager(this);
                byAddress.putIfAbsent(address.address(), links().recoveryResource(address));
            }
        } catch (LannerException failure) {
            throw new ResourceException(failure.getMessage(), failure);
        }
        return byAddress.values().toArray(XAResource[]::new);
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
    public boolean isInTransaction() {
        BootstrapContext server = context;
        try {
            if (transactions == null && server != null) {
                transactions = server.getTransactionSynchronizationRegistry();
            }
        } catch (RuntimeException noJndi) {
            return false; // Payara looks it up in java:comp, which a thread that it does not manage may lack.
        }
        return transactions != null && transactions.getTransactionKey() != null;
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

    @Override
    public @Nullable String getUserName() {
        return userName;
    }

    public void setUserName(@Nullable String value) {
        userName = Settings.text(value);
    }

    @Override
    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String value) {
        password = value;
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
        return Arrays.asList(url, port, userName, password);
    }

    /** Settled on first use, which on WildFly comes before the start. */
    private synchronized Configured configured() throws InvalidPropertyException {
        if (configured == null) {
            configured = servesDefinition
                    ? Configured.find(url, patience)
                    : new Configured(Settings.url(url, LannerResourceAdapter::embeddedUrl), recovered, new Links());
        }
        return configured;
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
