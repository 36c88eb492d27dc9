package dev.lanner.ra;

import dev.lanner.core.name.QueueName;
import dev.lanner.ra.shared.Host;
import dev.lanner.ra.shared.Settings;
import jakarta.jms.Queue;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.io.Serializable;
import java.util.Objects;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** A queue in JNDI. Declaring it creates the queue, at once or as soon as the queue manager can be reached. */
public final class AdministeredQueue implements Queue, ResourceAdapterAssociation, Referenceable, Serializable {
    private static final long serialVersionUID = 1;

    private @Nullable String name;
    private @Nullable String url;
    private @Nullable Reference reference;
    private transient @Nullable ResourceAdapter adapter;

    /** Both servers call this after they have set the properties. */
    @Override
    public void setResourceAdapter(ResourceAdapter value) throws ResourceException {
        String text = name;
        if (text == null) {
            throw Settings.invalid(
                    "Name",
                    "A queue needs one, such as orders. WildFly does not pass on the destinationName of a"
                            + " @JMSDestinationDefinition, so add properties = \"Name=orders\".");
        }
        QueueName queue = Settings.parse("Name", () -> QueueName.parse(text));
        Host host = Host.of(value);
        adapter = host;
        if (!queue.isSystem() && !queue.isTemporary()) {
            host.links().create(host.resolve("Url", url), queue.parent());
        }
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public @Nullable String getQueueName() {
        return name;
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
        return other instanceof AdministeredQueue queue
                && Objects.equals(name, queue.name)
                && Objects.equals(url, queue.url);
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
