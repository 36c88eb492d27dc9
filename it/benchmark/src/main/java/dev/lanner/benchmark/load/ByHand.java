package dev.lanner.benchmark.load;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Makes the XA calls itself and keeps no log, so that only the provider is measured. */
public final class ByHand implements Coordinator {
    /** About what Narayana uses for each part of an id. */
    private static final int ID_BYTES = 36;

    private final AtomicLong transactions = new AtomicLong();

    @Override
    public Driver driver(XAResource resource) {
        return work -> {
            Xid id = new Id(transactions.incrementAndGet());
            resource.start(id, XAResource.TMNOFLAGS);
            boolean worked = work.run() != Messaging.END;
            resource.end(id, XAResource.TMSUCCESS);
            if (!worked) {
                resource.rollback(id);
                return false;
            }
            if (resource.prepare(id) != XAResource.XA_OK) {
                throw new IllegalStateException("A branch that moved a message voted read-only.");
            }
            resource.commit(id, false);
            return true;
        };
    }

    private record Id(long number) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return ByteBuffer.allocate(ID_BYTES).putLong(number).array();
        }

        @Override
        public byte[] getBranchQualifier() {
            return getGlobalTransactionId();
        }
    }
}
