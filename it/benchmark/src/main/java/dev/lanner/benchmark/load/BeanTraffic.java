package dev.lanner.benchmark.load;

import static dev.lanner.benchmark.row.Setting.BATCH;
import static dev.lanner.benchmark.row.Setting.WINDOW_MS;

import dev.lanner.benchmark.row.Row;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One thread sends batches, and an application server delivers them to a bean. An instance runs once. */
public final class BeanTraffic {
    private final Row row;
    private final Ledger ledger = new Ledger();
    private final Throttle throttle;
    private volatile @Nullable Exception failure;

    public interface Supply {
        /** Sends the row's batch in one transaction. */
        void sendBatch(int first) throws Exception;
    }

    public BeanTraffic(Row row) {
        this.row = row;
        throttle = new Throttle(row);
    }

    /** Counts messages received. */
    public Sample run(Supply supply) throws Exception {
        int batch = row.number(BATCH);
        Sample rate;
        try (var crew = new Crew()) {
            crew.start(() -> {
                while (crew.measuring()) {
                    throttle.awaitRoom(batch);
                    supply.sendBatch(ledger.claim(batch));
                }
            });
            rate = crew.measure(row, ledger::arrivals);
        }
        ledger.awaitAll(row);
        TimeUnit.MILLISECONDS.sleep(row.number(WINDOW_MS)); // So that a late second copy shows too.
        if (failure != null) {
            throw failure;
        }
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
