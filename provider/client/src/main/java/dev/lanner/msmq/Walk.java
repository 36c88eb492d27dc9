package dev.lanner.msmq;

import dev.lanner.client.Browser;
import dev.lanner.client.WholeMessage;
import dev.lanner.core.error.LannerException;
import dev.lanner.msmq.MessagePropertyFilter.Property;
import java.lang.ref.Cleaner;
import java.util.Set;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Pages through a queue, on a lane that goes back at the end, on closing, or when the stream is forgotten. */
final class Walk extends Spliterators.AbstractSpliterator<Message> {
    private final Handle handle;
    private final Set<Property> omitted;
    private final Lane lane;
    private final Cleaner.Cleanable giveBack;
    private @Nullable Browser browser;
    private boolean ended;

    private Walk(Handle handle, Link link, Lane lane) {
        super(Long.MAX_VALUE, ORDERED | NONNULL);
        this.handle = handle;
        this.omitted = handle.filter.omitted();
        this.lane = lane;
        this.giveBack = Background.whenAbandoned(this, () -> link.give(lane));
    }

    static Stream<Message> through(Handle handle) {
        handle.open(QueueAccessMode.PEEK);
        Home home = handle.home();
        Walk walk = new Walk(handle, home.link(), home.link().take(home.name()));
        return StreamSupport.stream(walk, false).onClose(walk::end);
    }

    @Override
    public boolean tryAdvance(Consumer<? super Message> action) {
        WholeMessage next = ended ? null : next();
        if (next != null) {
            action.accept(handle.message(next, omitted, lane));
        }
        return next != null;
    }

    private @Nullable WholeMessage next() {
        WholeMessage next = null;
        try {
            if (browser == null) {
                browser = lane.session.browse(handle.home().name(), "", !omitted.contains(Property.BODY));
            }
            next = browser.next();
            return next;
        } catch (LannerException failure) {
            throw MessageQueueException.of(failure);
        } finally {
            if (next == null) {
                end();
            }
        }
    }

    private void end() {
        ended = true;
        giveBack.clean();
    }
}
