package dev.lanner.ra.inbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.bytes.Digests;
import dev.lanner.core.name.Durations;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Selector;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Membership;
import dev.lanner.jms.message.LannerDestination;
import dev.lanner.ra.outbound.ContainerFactory;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Route;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The activation properties of a message-driven bean. */
public final class LannerActivationSpec implements ActivationSpec {
    private static final int SESSIONS_MAX = 1_000;
    private static final Duration STOP_TIMEOUT_MAX = Duration.ofHours(1);
    private static final String DUPS_OK = "Dups-ok-acknowledge";
    private static final String DURABLE = "Durable";
    private static final String QUEUE = Queue.class.getName();
    private static final String TOPIC = Topic.class.getName();
    private static final int DIGEST_BYTES = 4;

    private @Nullable String destinationLookup;
    private @Nullable String destination;
    private @Nullable String destinationType;
    private @Nullable String connectionFactoryLookup;
    private @Nullable String messageSelector;
    private @Nullable String acknowledgeMode;
    private @Nullable String subscriptionDurability;
    private @Nullable String subscriptionName;
    private @Nullable String clientId;
    private @Nullable String url;
    private @Nullable String userName;
    private @Nullable String password;
    private @Nullable String maxSessions;
    private @Nullable String stopTimeout;
    private @Nullable ResourceAdapter adapter;

    /** Kept for recovery, whose thread cannot see the bean's JNDI names. */
    private volatile ContainerFactory.@Nullable Defaults factory;

    /** The properties that need neither JNDI nor an adapter, once checked. */
    record Checked(String selector, boolean lazy, int maxSessions, Duration stopTimeout) {}

    @Override
    public void validate() throws InvalidPropertyException {
        check();
    }

    /** Where the bean's messages come from and as whom, as far as that is known before its activation. */
    public Route route(Host host) throws InvalidPropertyException {
        return host.links().route(queueManager(host), ownLogin());
    }

    LannerUrl queueManager(Host host) throws InvalidPropertyException {
        ContainerFactory.Defaults lookedUp = factory;
        return lookedUp == null ? host.resolve("url", url) : lookedUp.url();
    }

    /** The bean's or its factory's. With neither, the adapter's applies. */
    Login ownLogin() throws InvalidPropertyException {
        ContainerFactory.Defaults lookedUp = factory;
        Login own = Settings.login("userName", userName, password);
        return own.isNone() && lookedUp != null ? lookedUp.login() : own;
    }

    Checked check() throws InvalidPropertyException {
        Settings.oneOf("destinationType", destinationType, QUEUE, TOPIC);
        Settings.oneOf("subscriptionDurability", subscriptionDurability, "NonDurable", DURABLE);
        Settings.login("userName", userName, password);
        if (destinationLookup == null) {
            QueueName unused = destinationName();
        }
        if (url != null) {
            if (connectionFactoryLookup != null) {
                throw Settings.invalid("url", "It cannot be set together with connectionFactoryLookup. Remove one.");
            }
            Settings.parseUrl("url", Settings.url(url, () -> LannerUrl.DEFAULT));
        }
        String selector = Objects.requireNonNullElse(messageSelector, "");
        Settings.parse("messageSelector", () -> Selector.parse(selector));
        String timeoutText = Objects.requireNonNullElse(stopTimeout, "30s");
        Duration timeout = Durations.parse(timeoutText);
        if (timeout == null || timeout.compareTo(STOP_TIMEOUT_MAX) > 0) {
            throw Settings.invalid("stopTimeout", timeoutText, "like 500ms, 30s or 2m, and at most 1h");
        }
        return new Checked(
                selector,
                Settings.oneOf("acknowledgeMode", acknowledgeMode, "Auto-acknowledge", DUPS_OK)
                        .equals(DUPS_OK),
                Settings.number("maxSessions", Objects.requireNonNullElse(maxSessions, "8"), SESSIONS_MAX),
                timeout);
    }

    /** Like {@link #destinationName}, this must run in the activation, where the bean's JNDI names are visible. */
    void lookUpFactory() throws InvalidPropertyException {
        if (connectionFactoryLookup != null) {
            factory = lookUp(
                            "connectionFactoryLookup",
                            connectionFactoryLookup,
                            ContainerFactory.class,
                            "a Lanner connection factory")
                    .defaults();
        }
    }

    QueueName destinationName() throws InvalidPropertyException {
        QueueName name = destinationLookup == null ? parseDestination() : lookUpDestination(destinationLookup);
        if (destinationType != null && name.isTopic() != destinationType.equals(TOPIC)) {
            throw Settings.invalid(
                    "destinationType",
                    destinationType,
                    "%s for %s".formatted(name.isTopic() ? TOPIC : QUEUE, Settings.described(name)));
        }
        if (DURABLE.equals(subscriptionDurability) && !name.isTopic()) {
            throw Settings.invalid(
                    "subscriptionDurability",
                    DURABLE,
                    "NonDurable for %s (a topic needs destinationType=%s)".formatted(Settings.described(name), TOPIC));
        }
        return name;
    }

    /** Always a shared subscription, so that the bean's sessions, on however many servers, get each message once. */
    Membership membership(QueueName topic, LannerUrl address, @Nullable Class<?> bean) throws InvalidPropertyException {
        boolean durable = DURABLE.equals(subscriptionDurability);
        ContainerFactory.Defaults lookedUp = factory;
        String id = Stream.of(clientId, lookedUp == null ? null : lookedUp.clientId(), address.clientId())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        String name = subscriptionName == null ? derivedName(bean, topic, durable) : subscriptionName;
        return Settings.parse(
                "subscriptionName",
                () -> new Membership(durable ? Membership.Kind.SHARED_DURABLE : Membership.Kind.SHARED, id, name, ""));
    }

    boolean namesItsSubscription() {
        return subscriptionName != null;
    }

    String destinationProperty() {
        return destinationLookup == null ? "destination" : "destinationLookup";
    }

    private QueueName parseDestination() throws InvalidPropertyException {
        String name = destination;
        if (name == null) {
            throw Settings.invalid(
                    "destinationLookup",
                    "Set it to the JNDI name of a queue or a topic, or set destination to its own name.");
        }
        return Settings.parse(
                "destination", () -> TOPIC.equals(destinationType) ? QueueName.topic(name) : QueueName.parse(name));
    }

    private static QueueName lookUpDestination(String jndiName) throws InvalidPropertyException {
        try {
            return LannerDestination.of(lookUp("destinationLookup", jndiName, Destination.class, "a queue or a topic"))
                    .name();
        } catch (JMSException failure) {
            throw Settings.invalid("destinationLookup", String.valueOf(failure.getMessage()));
        }
    }

    /**
     * Neither server tells a bean's name, so its class stands for it. A durable subscription has to be found again when
     * its topic or selector changes. Any other takes a new name then, so that two versions can run side by side.
     */
    private String derivedName(@Nullable Class<?> bean, QueueName topic, boolean durable)
            throws InvalidPropertyException {
        if (bean == null) {
            throw Settings.invalid("subscriptionName", "Set it, because this server does not say which bean this is.");
        }
        String name = String.join(
                "/",
                lookUp("subscriptionName", "java:app/AppName", String.class, "the application's name"),
                lookUp("subscriptionName", "java:module/ModuleName", String.class, "the module's name"),
                bean.getName());
        byte[] digest = Digests.sha256((topic + "\n" + messageSelector).getBytes(UTF_8));
        return durable ? name : name + "~" + HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
    }

    @SuppressWarnings("BanJNDI") // The name is the deployer's, and the specification demands this look-up.
    private static <T> T lookUp(String property, String name, Class<T> type, String wanted)
            throws InvalidPropertyException {
        try {
            Object found = InitialContext.doLookup(name);
            if (!type.isInstance(found)) {
                throw Settings.invalid(property, name, "the JNDI name of " + wanted);
            }
            return type.cast(found);
        } catch (NamingException failure) {
            InvalidPropertyException invalid =
                    Settings.invalid(property, "Looking up " + Quoted.of(name) + " failed: " + failure);
            invalid.initCause(failure);
            throw invalid;
        }
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter value) throws ResourceException {
        adapter = Host.of(value);
    }

    public @Nullable String getDestinationLookup() {
        return destinationLookup;
    }

    public void setDestinationLookup(@Nullable String value) {
        destinationLookup = Settings.text(value);
    }

    public @Nullable String getDestination() {
        return destination;
    }

    public void setDestination(@Nullable String value) {
        destination = Settings.text(value);
    }

    public @Nullable String getDestinationType() {
        return destinationType;
    }

    public void setDestinationType(@Nullable String value) {
        destinationType = Settings.text(value);
    }

    public @Nullable String getConnectionFactoryLookup() {
        return connectionFactoryLookup;
    }

    public void setConnectionFactoryLookup(@Nullable String value) {
        connectionFactoryLookup = Settings.text(value);
    }

    public @Nullable String getMessageSelector() {
        return messageSelector;
    }

    public void setMessageSelector(@Nullable String value) {
        messageSelector = Settings.text(value);
    }

    public @Nullable String getAcknowledgeMode() {
        return acknowledgeMode;
    }

    public void setAcknowledgeMode(@Nullable String value) {
        acknowledgeMode = Settings.text(value);
    }

    public @Nullable String getSubscriptionDurability() {
        return subscriptionDurability;
    }

    public void setSubscriptionDurability(@Nullable String value) {
        subscriptionDurability = Settings.text(value);
    }

    public @Nullable String getSubscriptionName() {
        return subscriptionName;
    }

    public void setSubscriptionName(@Nullable String value) {
        subscriptionName = Settings.text(value);
    }

    public @Nullable String getClientId() {
        return clientId;
    }

    public void setClientId(@Nullable String value) {
        clientId = Settings.text(value);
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

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String value) {
        password = value;
    }

    public @Nullable String getMaxSessions() {
        return maxSessions;
    }

    public void setMaxSessions(@Nullable String value) {
        maxSessions = Settings.text(value);
    }

    public @Nullable String getStopTimeout() {
        return stopTimeout;
    }

    public void setStopTimeout(@Nullable String value) {
        stopTimeout = Settings.text(value);
    }
}
