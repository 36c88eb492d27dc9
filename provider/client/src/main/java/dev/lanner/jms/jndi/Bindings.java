package dev.lanner.jms.jndi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.Quoted;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The names that an environment defines. A bad entry fails at once, not when it is looked up. */
final class Bindings {
    private static final String ANY_QUEUE = "dynamicQueues/";
    private static final String ANY_TOPIC = "dynamicTopics/";
    private static final List<String> STANDARD_FACTORIES =
            List.of("ConnectionFactory", "QueueConnectionFactory", "TopicConnectionFactory", "XAConnectionFactory");

    private final SortedMap<String, Object> objects = new TreeMap<>();

    Bindings(Map<?, ?> environment) throws NamingException {
        String user = text(environment.get(Context.SECURITY_PRINCIPAL));
        String password = text(environment.get(Context.SECURITY_CREDENTIALS));
        String url = text(environment.get(Context.PROVIDER_URL));
        Object standard =
                Administered.factory(Context.PROVIDER_URL, url == null ? LannerUrl.DEFAULT : url, user, password);
        STANDARD_FACTORIES.forEach(name -> objects.put(name, standard));
        for (Map.Entry<?, ?> entry : environment.entrySet()) {
            String key = entry.getKey().toString();
            int dot = key.indexOf('.');
            String name = key.substring(dot + 1);
            String value = String.valueOf(entry.getValue()).strip();
            switch (key.substring(0, Math.max(0, dot)).toLowerCase(Locale.ROOT)) {
                case "connectionfactory" ->
                    objects.put(name, value.isEmpty() ? standard : Administered.factory(key, value, user, password));
                case "queue" -> objects.put(name, Administered.queue(key, value));
                case "topic" -> objects.put(name, Administered.topic(key, value));
                default -> {} // JNDI's own keys, or another provider's.
            }
        }
    }

    Object find(String name) throws NamingException {
        Object found = objects.get(name);
        if (found != null) {
            return found;
        } else if (name.startsWith(ANY_QUEUE)) {
            return Administered.queue(name, name.substring(ANY_QUEUE.length()));
        } else if (name.startsWith(ANY_TOPIC)) {
            return Administered.topic(name, name.substring(ANY_TOPIC.length()));
        }
        throw new NameNotFoundException(("Nothing is bound to %s. The names are %s, %sNAME and %sNAME. Add a line that"
                        + " starts with queue., topic. or connectionFactory. to jndi.properties.")
                .formatted(Quoted.of(name), String.join(", ", objects.keySet()), ANY_QUEUE, ANY_TOPIC));
    }

    SortedMap<String, Object> all() {
        return Collections.unmodifiableSortedMap(objects);
    }

    /** JNDI lets credentials be any of these. */
    private static @Nullable String text(@Nullable Object value) {
        if (value instanceof char[] characters) {
            return new String(characters);
        } else if (value instanceof byte[] bytes) {
            return new String(bytes, UTF_8);
        }
        return value == null ? null : value.toString();
    }
}
