package dev.lanner.ra.outbound;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Login;
import dev.lanner.ra.shared.AdapterLogin;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Links;
import dev.lanner.ra.shared.PayaraRecovery;
import dev.lanner.ra.shared.Recovery;
import dev.lanner.ra.shared.Route;
import dev.lanner.ra.shared.ServerTransaction;
import dev.lanner.ra.shared.Settings;
import dev.lanner.ra.shared.Trouble;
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

    /**
     * In a container's credentials, this stands for the factory's own login. WildFly recovers no factory without
     * credentials, so its set-up script gives this, which is no user's name.
     */
    private static final String OWN_LOGIN = "(own)";

    private @Nullable String url;
    private @Nullable String userName;
    private @Nullable String password;
    private @Nullable String clientId;
    private transient @Nullable Host host;
    private transient @Nullable PrintWriter logWriter;
    private transient @Nullable Trouble recoveryTrouble;
    private transient volatile @Nullable LazyEnlistableConnectionManager enlister;

    /** The first call that both servers make with every property set, so a wrong one fails here. */
    @Override
    public Object createConnectionFactory(ConnectionManager manager) throws ResourceException {
        LannerUrl address = queueManager();
        Login unused = ownLogin();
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
        Links links = host == null ? new Links(new AdapterLogin(address, ownLogin(), null)) : host.links();
        Runnable onDestroy = host == null ? links::release : () -> {};
        if (host == null) {
            links.retain();
        }
        try {
            return PayaraRecovery.insist(
                    links, () -> new LannerManagedConnection(this, links.route(address, login), links, onDestroy));
        } catch (LannerException failure) {
            onDestroy.run();
            if (subject != null && request == null && Route.isRefusal(failure)) { // Only recovery has no request.
                recoveryTrouble().report(Recovery.refusedAt(address), failure);
            }
            throw toConnectors(failure);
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

    Login ownLogin() throws InvalidPropertyException {
        return Settings.login("UserName", userName, password);
    }

    /**
     * The container's sign-on comes first, then the application's, then the settings. Payara passes a subject even when
     * it has nothing to say but the settings, and that must not turn the application's user into another.
     */
    Login login(@Nullable Subject subject, @Nullable ConnectionRequestInfo request) throws ResourceException {
        Login own = ownLogin();
        try {
            Login container = subject == null ? Login.NONE : loginIn(subject);
            if (!container.isNone() && !container.equals(own)) {
                return container;
            }
            return request instanceof SignOn given && given.userName() != null
                    ? Settings.login(given.userName(), given.password())
                    : own;
        } catch (LannerException tooLong) {
            throw toConnectors(tooLong);
        }
    }

    static ResourceException toConnectors(LannerException failure) {
        ResourceException exception = failure.code() == ErrorCode.LOGIN_REFUSED
                ? new SecurityException(failure.getMessage(), failure)
                : new CommException(failure.getMessage(), failure);
        exception.setErrorCode(failure.code().name());
        return exception;
    }

    /** Has the server enlist the connection in the caller's transaction, if there is one. False if it cannot. */
    boolean enlist(ManagedConnection connection) throws ResourceException {
        LazyEnlistableConnectionManager manager = enlister;
        if (manager != null) {
            manager.lazyEnlist(connection);
        }
        return manager != null;
    }

    @Nullable
    ServerTransaction callersTransaction() {
        return host == null ? null : host.transaction();
    }

    private Login loginIn(Subject subject) throws SecurityException {
        Set<PasswordCredential> credentials = subject.getPrivateCredentials(PasswordCredential.class);
        for (PasswordCredential credential : credentials) {
            if (equals(credential.getManagedConnectionFactory())) {
                return OWN_LOGIN.equals(credential.getUserName())
                        ? Login.NONE
                        : Settings.login(credential.getUserName(), new String(credential.getPassword()));
            }
        }
        if (!credentials.isEmpty()) {
            throw new SecurityException("The server's credentials are all for other connection factories, so no"
                    + " connection was made. Check this factory's security settings.");
        }
        return Login.NONE;
    }

    private synchronized Trouble recoveryTrouble() {
        if (recoveryTrouble == null) {
            recoveryTrouble = new Trouble();
        }
        return recoveryTrouble;
    }

    private List<@Nullable Object> settings() {
        return Arrays.asList(url, userName, password, clientId, host);
    }
}
