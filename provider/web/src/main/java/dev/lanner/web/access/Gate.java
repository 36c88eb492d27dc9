package dev.lanner.web.access;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Gateway;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Visitor;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Turns a request's {@code Authorization} header into a connection with that login. */
public final class Gate implements AutoCloseable {
    private static final String TOKEN_FILE = "http.token";
    private static final String SCRAPE_TOKEN_FILE = "metrics.token";

    private final Gateway gateway;
    private final Connections connections;
    private final PageSessions sessions = new PageSessions(System::nanoTime);
    private final @Nullable String linkToken;
    private final String scrapeToken;

    /** Makes the token files that are missing. */
    public Gate(Connector connector, Gateway gateway) {
        this.gateway = gateway;
        connections = new Connections(connector);
        linkToken = isKnownToHaveUsers() ? null : gateway.keptToken(TOKEN_FILE, Tokens.fresh());
        scrapeToken = gateway.keptToken(SCRAPE_TOKEN_FILE, Tokens.fresh());
    }

    /** The token that does for a login, or null once there are users. */
    public @Nullable String linkToken() {
        return linkToken == null || gateway.hasUsers() ? null : linkToken;
    }

    /** For the link that is printed at the start. It does no harm where there turn out to be users. */
    public @Nullable String tokenToPrint() {
        return isKnownToHaveUsers() ? null : linkToken;
    }

    private boolean isKnownToHaveUsers() {
        try {
            return gateway.hasUsers();
        } catch (LannerException notLeadingItsCluster) {
            return false;
        }
    }

    /** Throws at once, with the cause, while the queue manager is recovering or is a member that does not lead. */
    public void checkServing() {
        boolean unused = gateway.hasUsers();
    }

    public boolean isScraper(@Nullable String authorization) {
        String token = credentials("Bearer", authorization);
        return token != null && Tokens.same(token, scrapeToken);
    }

    /** A retained connection. */
    public Connection admit(@Nullable String authorization, Visitor visitor) {
        String token = credentials("Bearer", authorization);
        checkServing();
        String wanted = linkToken();
        if (wanted != null) {
            // Nothing else may get through, because without users the queue manager admits any login.
            if (token == null || !Tokens.same(token, wanted)) {
                throw noUsers();
            }
            return connections.borrow(Login.NONE, visitor, false);
        } else if (token != null) {
            return resume(token, visitor);
        } else if (authorization == null && visitor.certifiedUser() != null) {
            return connections.borrow(Login.NONE, visitor, false);
        }
        return logIn(basic(authorization), visitor);
    }

    /** A retained connection. */
    public Connection logIn(Login login, Visitor visitor) {
        if (linkToken() != null) {
            throw noUsers();
        } else if (login.isNone()) {
            throw refusal("Give a user name and a password, as with 'curl -u USER'.");
        }
        // Each spelling would otherwise have a connection of its own, and so leases that cannot be confirmed together.
        return connections.borrow(new Login(QueueName.foldCase(login.user()), login.password()), visitor, true);
    }

    /**
     * Another connection with the same login, for a change that would spare the link that makes it. A pooled one must not
     * outlive its password, nor become the first user's.
     */
    public Client connectApart(Connection like, Visitor visitor) {
        return connections.connectApart(like.login(), visitor);
    }

    public String startSession(Connection connection) {
        return sessions.start(connection.retain());
    }

    public void endSession(@Nullable String authorization) {
        String token = credentials("Bearer", authorization);
        if (token != null) {
            sessions.end(token);
        }
    }

    /** Lets go of idle sessions and connections. */
    public void sweep() {
        sessions.sweep();
        connections.sweep();
    }

    @Override
    public void close() {
        sessions.endAll();
        connections.close();
    }

    private Connection resume(String token, Visitor visitor) {
        Login login = sessions.use(token);
        if (login == null) {
            throw refusal("The token is not valid here: its session has ended, or it is from before there were users."
                    + " Log in with a user name and a password.");
        }
        try {
            return connections.borrow(login, visitor, false);
        } catch (LannerException failure) {
            if (failure.code() == ErrorCode.LOGIN_REFUSED) {
                sessions.end(token);
            }
            throw failure;
        }
    }

    private static Login basic(@Nullable String authorization) {
        String encoded = credentials("Basic", authorization);
        try {
            String[] parts =
                    (encoded == null ? "" : HeaderText.of(Base64.getDecoder().decode(encoded))).split(":", 2);
            return parts.length == 2 ? new Login(parts[0], parts[1]) : Login.NONE;
        } catch (IllegalArgumentException notBase64) {
            return Login.NONE;
        }
    }

    private static @Nullable String credentials(String scheme, @Nullable String authorization) {
        return authorization != null && authorization.regionMatches(true, 0, scheme + " ", 0, scheme.length() + 1)
                ? authorization.substring(scheme.length()).strip()
                : null;
    }

    private static LannerException noUsers() {
        return refusal(("There are no users, so open the link that the server printed, or send the header"
                        + " 'Authorization: Bearer TOKEN' with the token from %s in its data folder.")
                .formatted(TOKEN_FILE));
    }

    private static LannerException refusal(String cause) {
        return new LannerException(ErrorCode.LOGIN_REFUSED, "The login was refused. " + cause);
    }
}
