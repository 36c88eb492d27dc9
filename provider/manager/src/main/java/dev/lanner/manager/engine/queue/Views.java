package dev.lanner.manager.engine.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.selector.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The open views of one queue. Those whose selector needs one correlation id, or one value of a property, are found by
 * that, so that a message costs about the same with a thousand such consumers as with one.
 */
final class Views {
    private final List<View> all = new ArrayList<>();
    private final List<View> general = new ArrayList<>();
    private final Map<String, ByValue> byProperty = new LinkedHashMap<>();
    private final Map<Long, List<View>> byCorrelation = new HashMap<>();
    private final List<View> changed = new ArrayList<>();
    private boolean allChanged;

    private record ByValue(byte[] property, Map<Object, List<View>> views) {}

    /** The first to be added stays first in every list. */
    void add(View view) {
        all.add(view);
        Selector.Equality equality = view.selector().equality();
        Long correlation = correlationOf(view);
        if (correlation != null) {
            byCorrelation
                    .computeIfAbsent(correlation, tag -> new ArrayList<>(1))
                    .add(view);
        } else if (equality == null) {
            general.add(view);
        } else {
            byProperty
                    .computeIfAbsent(equality.property(), name -> new ByValue(name.getBytes(UTF_8), new HashMap<>()))
                    .views()
                    .computeIfAbsent(equality.key(), key -> new ArrayList<>(1))
                    .add(view);
        }
    }

    void remove(View view) {
        all.remove(view);
        Selector.Equality equality = view.selector().equality();
        Long correlation = correlationOf(view);
        if (correlation != null) {
            remove(view, byCorrelation, correlation);
        } else if (equality == null) {
            general.remove(view);
        } else {
            byProperty.computeIfPresent(equality.property(), (name, byValue) -> {
                remove(view, byValue.views(), equality.key());
                return byValue.views().isEmpty() ? null : byValue;
            });
        }
    }

    private static <K> void remove(View view, Map<K, List<View>> from, K key) {
        from.computeIfPresent(key, (same, views) -> views.remove(view) && views.isEmpty() ? null : views);
    }

    private static @Nullable Long correlationOf(View view) {
        Selector.Pin pin = view.selector().pin();
        return pin != null && pin.field() == Selector.Field.CORRELATION_ID ? pin.tag() : null;
    }

    void noteChange(View view) {
        if (!view.noted) {
            view.noted = true;
            changed.add(view);
        }
    }

    void noteChangeToAll() {
        allChanged = true;
    }

    void takeChanged(List<View> taken) {
        List<View> source = allChanged ? all : changed;
        for (int i = 0; i < source.size(); i++) {
            taken.add(source.get(i));
        }
        changed.forEach(view -> view.noted = false);
        changed.clear();
        allChanged = false;
    }

    List<View> all() {
        return all;
    }

    /** Those that may have or want this message. */
    List<View> concerning(Message message) {
        if (all.size() == general.size() || !message.hasHead()) {
            return all;
        }
        List<View> views = new ArrayList<>(general);
        MessageView head = MessageView.of(message.head());
        views.addAll(byCorrelation.getOrDefault(head.correlationTag(), List.of()));
        for (ByValue byValue : byProperty.values()) {
            Object value = head.property(byValue.property());
            if (value != null) {
                views.addAll(byValue.views().getOrDefault(Selector.keyOf(value), List.of()));
            }
        }
        return views;
    }
}
