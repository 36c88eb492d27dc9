package dev.lanner.manager.offline;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.MessageView;
import org.jspecify.annotations.Nullable;

/** Tells a message's first part from a later one, which the store does not. */
final class Heads {
    private Heads() {}

    /** Null unless these bytes begin with well-formed headers. */
    static @Nullable MessageView of(byte @Nullable [] body) {
        if (body == null) {
            return null;
        }
        try {
            MessageView view = MessageView.of(body);
            view.validate();
            return view;
        } catch (LannerException notAHead) {
            return null;
        }
    }
}
