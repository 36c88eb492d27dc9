package dev.lanner.ra.inbound;

import dev.lanner.ra.shared.Detached;
import jakarta.resource.spi.work.HintsContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkAdapter;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A worker, as the server's work manager gets it. WildFly's idle threads keep their last work and its scheduler's
 * context class loader, so neither may lead to the application afterwards.
 */
final class Job extends WorkAdapter implements Work, WorkContextProvider {
    private static final long serialVersionUID = 1;

    private volatile @Nullable Worker worker;

    Job(Worker worker) {
        this.worker = worker;
    }

    void schedule(WorkManager manager) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(manager.getClass().getClassLoader());
        try {
            manager.scheduleWork(this, WorkManager.INDEFINITE, null, this);
        } catch (WorkException | RuntimeException failure) {
            refused(failure);
        } finally {
            thread.setContextClassLoader(own);
        }
    }

    @Override
    public List<WorkContext> getWorkContexts() {
        var hints = new HintsContext();
        hints.setHint(HintsContext.LONGRUNNING_HINT, true);
        return List.of(hints);
    }

    @Override
    public void run() {
        Worker own = worker;
        if (own != null) {
            own.run();
            worker = null;
        }
    }

    @Override
    public void release() {
        Worker own = worker;
        if (own != null) {
            own.release();
        }
    }

    @Override
    public void workRejected(WorkEvent event) {
        refused(event.getException());
    }

    /** A server that fails to set up the work's context completes it without running it. */
    @Override
    public void workCompleted(WorkEvent event) {
        refused(event.getException());
    }

    private void refused(@Nullable Exception cause) {
        Worker own = worker;
        worker = null;
        if (own != null && own.cancel()) {
            Detached.run(() -> own.end(cause == null ? new WorkException("The server did not run the work.") : cause));
        }
    }
}
