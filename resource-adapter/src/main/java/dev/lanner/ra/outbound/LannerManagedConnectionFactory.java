package dev.lanner.ra.outbound;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.LannerException;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.PayaraRecovery;
import dev.lanner.ra.shared.Settings;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.CommException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.LazyEnlistableConnectionManager;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import jakarta.resource.spi.SecurityException;
import jakarta.resource.spi.ValidatingManagedConnectionFactory;
import jakarta.resource.spi.security.PasswordCredential;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Makes, matches and validates the connections of one pool. */
@SuppressWarnings("rawtypes") // The interfaces take raw sets.
public final class LannerManagedConnectionFactory
        implements ManagedConnectionFactory, ValidatingManagedConnectionFactory, ResourceAdapterAssociation {
    private static final long serialVersionUID = 1;

    private @Nullable String url;
    private @Nullable String userName;
    private @Nullable String password;
    private @Nullable String clientId;
    private transient @Nullable Host host;
    private transient @Nullable PrintWriter logWriter;
    private transient volatile @Nullable LazyEnlistableConnectionManager enlister;

    /** The first call that both servers make with every property set, so a wrong one fails here. */
    @Override
    public Object createConnectionFactory(ConnectionManager manager) throws ResourceException {
        LannerUrl address = queueManager();
        if (host != null) {
            host.admitFactory(address);
        }
        if (manager instanceof LazyEnlistableConnectionManager lazy) {
            enlister = lazy;
        }
        return new ContainerFactory(this, manager);
    }

    @Override
    public Object createConnectionFactory() throws ResourceException {
        return createConnectionFactory(new UnpooledConnectionManager());
    }

    @Override
    public ManagedConnection createManagedConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        Login login = login(subject, request);
        LannerUrl address = queueManager();
        Links links = host == null ? new Links() : host.links();
        Runnable onDestroy = host == null ? links::release : () -> {};
        if (host == null) {
            links.retain();
        }
        try {
            return PayaraRecovery.insist(
                    links, () -> new LannerManagedConnection(this, login, address, links, onDestroy));
        } catch (LannerException failure) {
            onDestroy.run();
            throw new CommException(failure.getMessage(), failure);
        }
    }

    @Override
    public @Nullable ManagedConnection matchManagedConnections(
            Set candidates, @Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        Login login = login(subject, request);
        for (Object candidate : candidates) {
            if (candidate instanceof LannerManagedConnection connection && connection.matches(this, login)) {
                return connection;
            }
        }
        return null;
    }

    @Override
    public Set getInvalidConnections(Set candidates) {
        Set<?> connections = candidates;
        return connections.stream()
                .filter(each -> each instanceof LannerManagedConnection connection && !connection.isValid())
                .collect(Collectors.toSet());
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return host;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) throws ResourceException {
        host = Host.of(adapter);
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter value) {
        logWriter = value;
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(@Nullable String value) {
        url = Settings.text(value);
    }

    public @Nullable String getUserName() {
        return userName;
    }

    public void setUserName(@Nullable String value) {
        userName = Settings.text(value);
    }

    /** WildFly's name for the user of a {@code @JMSConnectionFactoryDefinition}. */
    public void setUser(@Nullable String value) {
        setUserName(value);
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String value) {
        password = value;
    }

    public @Nullable String getClientId() {
        return clientId;
    }

    public void setClientId(@Nullable String value) {
        clientId = Settings.text(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof LannerManagedConnectionFactory factory
                        && settings().equals(factory.settings()));
    }

    @Override
    public int hashCode() {
        return Objects.hash(url, userName, clientId);
    }

    LannerUrl queueManager() throws InvalidPropertyException {
        if (host != null) {
            return host.resolve("Url", url);
        }
        return Settings.parseUrl("Url", Settings.url(url, () -> {
            throw Settings.invalid("Url", "A factory with no resource adapter needs its own, such as lanner://HOST.");
        }));
    }

    /** The container's sign-on comes first, then the application's, then the settings. */
    Login login(@Nullable Subject subject, @Nullable ConnectionRequestInfo request) throws SecurityException {
        Login own = new Login(userName, password)
                .or(host == null ? Login.NONE : new Login(host.getUserName(), host.getPassword()));
        if (subject == null) {
            return request instanceof Login given ? given.or(own) : own;
        }
        Set<PasswordCredential> credentials = subject.getPrivateCredentials(PasswordCredential.class);
        for (PasswordCredential credential : credentials) {
            if (equals(credential.getManagedConnectionFactory())) {
                return new Login(credential.getUserName(), new String(credential.getPassword())).or(own);
            }
        }
        if (!credentials.isEmpty()) {
            throw new SecurityException("The server's credentials are all for other connection factories, so no"
                    + " connection was made. Check this factory's security settings.");
        }
        return own;
    }

    /** Has the server enlist the connection in the caller's transaction, if there is one. False if it cannot. */
    boolean enlist(ManagedConnection connection) throws ResourceException {
        LazyEnlistableConnectionManager manager = enlister;
        if (manager != null) {
            manager.lazyEnlist(connection);
        }
        return manager != null;
    }

    boolean isCallerInTransaction() {
        return host != null && host.isInTransaction();
    }

    private List<@Nullable Object> settings() {
        return Arrays.asList(url, userName, password, clientId, host);
    }
}
