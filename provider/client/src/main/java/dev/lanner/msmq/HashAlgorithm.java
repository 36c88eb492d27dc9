package dev.lanner.msmq;

/** The hash behind a signature that the sender made. Lanner only carries it. */
public enum HashAlgorithm {
    NONE(0),
    MD2(0x8001),
    MD4(0x8002),
    MD5(0x8003),
    SHA(0x8004),
    MAC(0x8005),
    SHA256(0x800C),
    SHA384(0x800D),
    SHA512(0x800E);

    private final int value;

    HashAlgorithm(int value) {
        this.value = value;
    }

    /** Windows' number, which is what JMS reads. */
    public int value() {
        return value;
    }
}
