package dev.lanner.manager.engine.delivery;

import dev.lanner.core.selector.Selector;
import dev.lanner.manager.engine.base.Time;
import dev.lanner.manager.engine.queue.Queue;
import dev.lanner.manager.engine.queue.View;
import org.jspecify.annotations.Nullable;

/** Keeps the view of a session's last step through a queue for a moment, so that the next step need not ask the store. */
public final class Trail {
    private static final long KEEP_MILLIS = 1_000;

    private final Time time;
    private final Time.Alarm goneCold;
    private @Nullable Step last;

    private record Step(Queue queue, View view) {}

    // The alarm calls this trail only later.
    @SuppressWarnings("NullAway")
    public Trail(Time time) {
        this.time = time;
        goneCold = time.alarm(this::close);
    }

    /** A view of the messages after this key, which the caller closes or has it {@link #keep}. */
    View follow(Queue queue, Selector selector, long after, int messages) {
        Step step = last;
        if (step != null
                && step.queue().equals(queue)
                && selector.selectsAll()
                && step.view().skipTo(after)) {
            last = null;
            return step.view();
        }
        View view = queue.openView(selector, after);
        view.setRead(true);
        view.expect(messages);
        return view;
    }

    /** Takes the view over, unless it is a selector's, whose next search is seldom the same. */
    boolean keep(Queue queue, View view) {
        if (!view.selector().selectsAll()) {
            return false;
        }
        close();
        last = new Step(queue, view);
        goneCold.ringBy(time.after(KEEP_MILLIS));
        return true;
    }

    public void close() {
        goneCold.cancel();

        if (last != null) {
            last.queue().closeView(last.view());
            last = null;
        }
    }
}
