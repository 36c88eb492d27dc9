package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;

import dev.lanner.client.LannerUrl;
import jakarta.jms.ConnectionFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** The one link that all queue objects share for each URL and each connection factory. */
final class SharedLinks {
    /** Never emptied, because a queue manager in this JVM lives as long as its entry. */
    private static final Map<String, Link> BY_URL = new ConcurrentHashMap<>();

    private static final Map<ConnectionFactory, WeakReference<Link>> BY_FACTORY = new WeakHashMap<>();

    private SharedLinks() {}

    static Link byDefault() {
        return of(Objects.requireNonNullElse(System.getenv("LANNER_URL"), LannerUrl.DEFAULT));
    }

    static Link of(String url) {
        return BY_URL.computeIfAbsent(required(url, "URL"), key -> new Link(new UrlSource(key)));
    }

    static Link of(ConnectionFactory factory) {
        synchronized (BY_FACTORY) {
            WeakReference<Link> known = BY_FACTORY.get(required(factory, "connection factory"));
            Link link = known == null ? null : known.get();
            if (link == null) {
                link = new Link(new FactorySource(factory));
                BY_FACTORY.put(factory, new WeakReference<>(link));
            }
            return link;
        }
    }

    static void closeAllIdle() {
        List<Link> all = new ArrayList<>(BY_URL.values());
        synchronized (BY_FACTORY) {
            BY_FACTORY.values().stream()
                    .map(Reference::get)
                    .filter(Objects::nonNull)
                    .forEach(all::add);
        }
        all.forEach(Link::closeAllIdle);
    }
}
