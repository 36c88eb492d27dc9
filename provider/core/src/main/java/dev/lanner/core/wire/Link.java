package dev.lanner.core.wire;

import java.util.List;

/** A client's end of an in-process connection to a queue manager. Any thread may call it. */
public interface Link {
    /**
     * Runs the requests on the calling thread, which may wait for the engine, for a flush, or while the store catches
     * up. On return, every acknowledgement among them has reached the operating system. The list is not kept. After
     * the link has closed, this does nothing.
     */
    void send(List<Request> requests);

    void close();

    /**
     * The other direction. The queue manager calls it, one call at a time, on any thread, while it holds the engine.
     * So it must be quick, must not call the link, and may take only locks that are never held while calling a link.
     */
    interface Receiver {
        /** The list is not valid after the call. */
        void receive(List<Response> responses);

        /** The queue manager dropped the link. */
        void closed(String cause);
    }
}
