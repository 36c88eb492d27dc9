package dev.lanner.manager.engine.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.MessageView;
import dev.lanner.core.selector.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The open views of one queue. Those whose selector needs one value of a property are found by that value, so that a
 * message costs about the same with a thousand such consumers as with one.
 */
final class Views {
    private final List<View> all = new ArrayList<>();
    private final List<View> general = new ArrayList<>();
    private final Map<String, ByValue> byProperty = new LinkedHashMap<>();

    private record ByValue(byte[] property, Map<Object, List<View>> views) {}

    /** The first to be added stays first in every list. */
    void add(View view) {
        all.add(view);
        Selector.Equality equality = view.selector().equality();
        if (equality == null) {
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
        if (equality == null) {
            general.remove(view);
        } else {
            byProperty.computeIfPresent(equality.property(), (name, byValue) -> {
                byValue.views()
                        .computeIfPresent(
                                equality.key(), (key, views) -> views.remove(view) && views.isEmpty() ? null : views);
                return byValue.views().isEmpty() ? null : byValue;
            });
        }
    }

    List<View> all() {
        return all;
    }

    /** Those that may have or want this message. */
    List<View> concerning(Message message) {
        if (byProperty.isEmpty() || !message.hasHead()) {
            return all;
        }
        List<View> views = new ArrayList<>(general);
        MessageView head = MessageView.of(message.head());
        for (ByValue byValue : byProperty.values()) {
            Object value = head.property(byValue.property());
            if (value != null) {
                views.addAll(byValue.views().getOrDefault(Selector.keyOf(value), List.of()));
            }
        }
        return views;
    }
}
