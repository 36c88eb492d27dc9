package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** Names one branch of an XA transaction. It is a copy of the coordinator's {@link Xid}, compared by value. */
public final class BranchId implements Xid, Comparable<BranchId> {
    private static final int NULL_FORMAT = -1;
    private static final HexFormat HEX = HexFormat.of();
    private static final Pattern TEXT = Pattern.compile("(-?\\d{1,10}):(\\p{XDigit}*):(\\p{XDigit}*)");

    private final int format;
    private final byte[] global;
    private final byte[] branch;
    private final int hash;

    private BranchId(int format, byte[] global, byte[] branch) {
        if (format == NULL_FORMAT || global.length > MAXGTRIDSIZE || branch.length > MAXBQUALSIZE) {
            throw new LannerException(
                    ErrorCode.INVALID_ARGUMENT,
                    "An Xid needs a format other than -1 and parts of at most 64 bytes, but has format %d and parts of %d and %d."
                            .formatted(format, global.length, branch.length));
        }
        this.format = format;
        this.global = global;
        this.branch = branch;
        hash = 31 * (31 * format + Arrays.hashCode(global)) + Arrays.hashCode(branch);
    }

    /** Throws {@link ErrorCode#INVALID_ARGUMENT} unless the Xid is one that XA allows. */
    public static BranchId of(@Nullable Xid xid) {
        if (xid instanceof BranchId ours) {
            return ours;
        }
        if (xid == null) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "The Xid is null.");
        }
        return new BranchId(xid.getFormatId(), copy(xid.getGlobalTransactionId()), copy(xid.getBranchQualifier()));
    }

    /** Reads what {@link #toString} gives. */
    public static BranchId parse(String text) {
        Matcher parts = TEXT.matcher(text);
        try {
            if (parts.matches()) {
                return new BranchId(
                        Integer.parseInt(parts.group(1)), HEX.parseHex(parts.group(2)), HEX.parseHex(parts.group(3)));
            }
        } catch (IllegalArgumentException e) {
            throw notAnId(text, e);
        }
        throw notAnId(text, null);
    }

    public static BranchId read(Decoder in) {
        return new BranchId(in.int32(), in.bytes(), in.bytes());
    }

    public void write(Encoder out) {
        out.int32(format).bytes(global).bytes(branch);
    }

    @Override
    public int getFormatId() {
        return format;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return global.clone();
    }

    @Override
    public byte[] getBranchQualifier() {
        return branch.clone();
    }

    /** Any order will do: it keeps hash maps fast whatever Xids a coordinator makes. */
    @Override
    public int compareTo(BranchId other) {
        int order = Arrays.compare(global, other.global);
        order = order != 0 ? order : Arrays.compare(branch, other.branch);
        return order != 0 ? order : Integer.compare(format, other.format);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BranchId id && hash == id.hash && compareTo(id) == 0;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return format + ":" + HEX.formatHex(global) + ":" + HEX.formatHex(branch);
    }

    private static byte[] copy(byte @Nullable [] part) {
        if (part == null) {
            throw new LannerException(ErrorCode.INVALID_ARGUMENT, "A part of the Xid is null.");
        }
        return part.clone();
    }

    private static LannerException notAnId(String text, @Nullable Exception cause) {
        return new LannerException(
                ErrorCode.INVALID_ARGUMENT,
                Quoted.of(text)
                        + " is not a branch id. One looks like 131077:00ff:01, and 'lanner tx list' shows them.",
                cause);
    }
}
