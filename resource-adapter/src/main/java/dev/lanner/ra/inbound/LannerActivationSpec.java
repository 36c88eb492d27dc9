package dev.lanner.ra.inbound;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.Durations;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Selector;
import dev.lanner.jms.message.LannerQueue;
import dev.lanner.ra.outbound.ContainerFactory;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import java.time.Duration;
import java.util.Objects;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The activation properties of a message-driven bean. */
public final class LannerActivationSpec implements ActivationSpec {
    private static final int SESSIONS_MAX = 1_000;
    private static final Duration STOP_TIMEOUT_MAX = Duration.ofHours(1);
    private static final String DUPS_OK = "Dups-ok-acknowledge";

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
    private volatile @Nullable LannerUrl factoryUrl;

    /** The properties that need neither JNDI nor an adapter, once checked. */
    record Checked(String selector, boolean lazy, int maxSessions, Duration stopTimeout) {}

    @Override
    public void validate() throws InvalidPropertyException {
        check();
    }

    /** Where the bean's messages come from, as far as that is known before its activation. */
    public LannerUrl queueManager(Host host) throws InvalidPropertyException {
        LannerUrl lookedUp = factoryUrl;
        return lookedUp == null ? host.resolve("url", url) : lookedUp;
    }

    Checked check() throws InvalidPropertyException {
        if (destinationType != null && !destinationType.equals(Queue.class.getName())) {
            throw Settings.invalid("destinationType", destinationType, "jakarta.jms.Queue, as Lanner has no topics");
        }
        if (subscriptionDurability != null && !subscriptionDurability.equals("NonDurable")) {
            throw Settings.invalid(
                    "subscriptionDurability", subscriptionDurability, "NonDurable, as Lanner has no topics");
        }
        if (destinationLookup == null) {
            QueueName unused = queue();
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

    /** Like {@link #queue}, this must run in the activation, where the bean's JNDI names are visible. */
    void lookUpFactory() throws InvalidPropertyException {
        if (connectionFactoryLookup != null) {
            factoryUrl = lookUp(
                            "connectionFactoryLookup",
                            connectionFactoryLookup,
                            ContainerFactory.class,
                            "a Lanner connection factory")
                    .queueManager();
        }
    }

    QueueName queue() throws InvalidPropertyException {
        String name = destination;
        if (destinationLookup != null) {
            try {
                return LannerQueue.nameOf(
                        lookUp(queueProperty(), destinationLookup, Queue.class, "a queue, as Lanner has no topics"));
            } catch (JMSException failure) {
                throw Settings.invalid(queueProperty(), String.valueOf(failure.getMessage()));
            }
        } else if (name == null) {
            throw Settings.invalid(
                    "destinationLookup", "Set it to a queue's JNDI name, or set destination to the queue's own name.");
        }
        return Settings.parse(queueProperty(), () -> QueueName.parse(name));
    }

    String queueProperty() {
        return destinationLookup == null ? "destination" : "destinationLookup";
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
