package dev.lanner.benchmark.load;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One thread sends batches, and an application server delivers them to a bean. An instance runs once. */
public final class BeanTraffic {
    /** The run is over when nothing has arrived for this long, so that a late second copy shows too. */
    private static final int QUIET_MS = 1_000;

    private final Ledger ledger = new Ledger();
    private final Throttle throttle = new Throttle();
    private volatile @Nullable Exception failure;

    public interface Supply {
        /** Sends {@link Style#BATCH} messages in one transaction. */
        void sendBatch(int first) throws Exception;
    }

    /** Returns messages received a second. */
    public double run(Supply supply, Timing timing) throws Exception {
        double rate;
        try (var crew = new Crew()) {
            crew.start(() -> {
                do {
                    throttle.awaitRoomForBatch();
                    supply.sendBatch(ledger.claim(Style.BATCH));
                } while (crew.measuring());
            });
            rate = crew.measure(timing, ledger::arrivals);
        }
        int before;
        do {
            before = ledger.arrivals();
            TimeUnit.MILLISECONDS.sleep(QUIET_MS);
        } while (ledger.arrivals() != before);
        if (failure != null) {
            throw failure;
        }
        ledger.checkNoneLost();
        return rate;
    }

    /** Keeps a failure for {@link #run}, because the server would only deliver the message again. */
    public void arrive(Message message) {
        try {
            int number = ByteBuffer.wrap(message.getBody(byte[].class)).getInt();
            throttle.onArrival(ledger.arrive(number));
        } catch (JMSException | RuntimeException e) {
            failure = e;
        }
    }
}
