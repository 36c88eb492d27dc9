package dev.lanner.benchmark.floor;

import dev.lanner.benchmark.load.IdleResource;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import javax.transaction.xa.Xid;

/** The other end of {@link BranchServer}. A prepare carries the message sent, and a commit brings the next one back. */
public final class BranchClient extends IdleResource {
    static final int ID_BYTES = Xid.MAXGTRIDSIZE + Xid.MAXBQUALSIZE;

    private final Socket socket;
    private final DataInputStream in;
    private final ByteBuffer buffer;
    private final int bodyBytes;

    public BranchClient(int port, int bodyBytes) throws IOException {
        this.bodyBytes = bodyBytes;
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        in = FloorClient.input(socket);
        buffer = ByteBuffer.allocate(BranchServer.HEADER_BYTES + ID_BYTES + bodyBytes);
    }

    @Override
    public int prepare(Xid id) {
        roundTrip(id, bodyBytes, 1);
        return XA_OK;
    }

    @Override
    public void commit(Xid id, boolean onePhase) {
        roundTrip(id, 0, bodyBytes);
    }

    private void roundTrip(Xid id, int bytesSent, int bytesWanted) {
        buffer.position(BranchServer.HEADER_BYTES)
                .put(id.getGlobalTransactionId())
                .put(id.getBranchQualifier());
        int length = buffer.position() + bytesSent;
        buffer.rewind().putInt(length).putInt(bytesWanted);
        try {
            socket.getOutputStream().write(buffer.array(), 0, length);
            in.readFully(buffer.array(), 0, bytesWanted);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
