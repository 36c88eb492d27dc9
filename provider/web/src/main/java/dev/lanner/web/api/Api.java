package dev.lanner.web.api;

import dev.lanner.web.access.Gate;
import dev.lanner.web.call.Routes;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Adds the routes under {@code /api}, and keeps what outlasts a call. */
public final class Api implements AutoCloseable {
    private final Waits waits = new Waits();
    private final Leases leases = new Leases();
    private final Jobs jobs = new Jobs();

    public Api(Routes routes, Gate gate, Supplier<List<Map<String, Object>>> triggers) {
        // Javalin tries the routes in order, so those of every message go first.
        new SendCalls(leases).addTo(routes);
        new ReceiveCalls(leases, waits).addTo(routes);
        new SessionCalls(gate).addTo(routes);
        new MachineCalls(triggers).addTo(routes);
        new SecurityCalls(gate).addTo(routes);
        QueueCalls.addTo(routes);
        TopicCalls.addTo(routes);
        PeerCalls.addTo(routes);
        BranchCalls.addTo(routes);
        PeekCalls.addTo(routes);
        new JobCalls(jobs, waits).addTo(routes);
    }

    public void sweep() {
        leases.sweep();
    }

    /** Has long polls answer now, and jobs end after their batch. */
    public void hurry() {
        waits.end();
        jobs.cancelAll();
    }

    /** Leased messages go back as failed attempts. */
    @Override
    public void close() {
        jobs.close();
        leases.close();
    }
}
