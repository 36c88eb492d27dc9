package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.Collectors;

/** What the workload tells the test, one line each. A call that is followed by no event has an unknown outcome. */
enum Event {
    /** Flow, first number, count: these are about to be sent, all or none. */
    OFFERED,
    /** First number: the send or its commit has returned. */
    SENT,
    /** First number: the call has said that it took no effect. */
    REFUSED,
    /** Flow, number, redelivered: the application has the message. */
    SEEN,
    /** Number: the receive is confirmed. */
    TAKEN,
    /** Number: it was acknowledged automatically, and the next message has been handed over. */
    PASSED,
    /** Number: the receive is known to have rolled back. */
    RETURNED,
    /** Number, sending side or not, the row's id: the database has committed this row. */
    ROW,
    /** Branches in doubt in the database. All committed rows have been told. */
    AUDITED,
    /** A connection came, used a temporary queue and a subscription, and went. */
    VISITED,
    /** Error code, text: a call failed in a way that a fault may explain. */
    TROUBLE,
    /** Text: something that no fault explains. */
    WRONG,
    /** The senders have ended. */
    FINISHED;

    /** One write, so that a kill leaves the whole line or none of it. */
    void tell(Object... fields) {
        String rest = Arrays.stream(fields).map(field -> " " + field).collect(Collectors.joining());
        String line = name() + rest.replace('\n', ' ');
        System.out.writeBytes((line.substring(0, Math.min(line.length(), 1_000)) + "\n").getBytes(UTF_8));
        System.out.flush();
    }
}
