package dev.lanner.ra;

import dev.lanner.core.name.QueueName;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.Topic;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.io.Serializable;
import java.util.Objects;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** A queue or a topic in JNDI. Declaring it creates it, at once or as soon as the queue manager can be reached. */
public abstract sealed class AdministeredDestination implements ResourceAdapterAssociation, Referenceable, Serializable
        permits AdministeredQueue, AdministeredTopic {
    private static final long serialVersionUID = 1;

    private @Nullable String name;
    private @Nullable String url;
    private @Nullable Reference reference;
    private transient @Nullable ResourceAdapter adapter;

    abstract QueueName parse(String text) throws InvalidPropertyException;

    /** Both servers call this after they have set the properties. */
    @Override
    public void setResourceAdapter(ResourceAdapter value) throws ResourceException {
        String text = name;
        if (text == null) {
            throw Settings.invalid(
                    "Name",
                    "A queue or a topic needs one, such as orders. WildFly does not pass on the destinationName of a"
                            + " @JMSDestinationDefinition, so add properties = \"Name=orders\".");
        }
        QueueName parsed = parse(text);
        Host host = Host.of(value);
        adapter = host;
        if (!parsed.isSystem() && !parsed.isTemporary() && !parsed.isSubscription()) {
            host.links().chores().create(host.resolve("Url", url), parsed.parent());
        }
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    public @Nullable String getName() {
        return name;
    }

    public void setName(@Nullable String value) {
        name = Settings.text(value);
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(@Nullable String value) {
        url = Settings.text(value);
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public void setReference(Reference value) {
        reference = value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AdministeredDestination destination
                && (destination instanceof Topic) == (this instanceof Topic)
                && Objects.equals(name, destination.name)
                && Objects.equals(url, destination.url);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(name);
    }

    @Override
    public String toString() {
        return String.valueOf(name);
    }
}
