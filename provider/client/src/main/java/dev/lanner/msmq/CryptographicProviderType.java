package dev.lanner.msmq;

/** The kind of provider that made the sender's signature. Lanner only carries it. */
public enum CryptographicProviderType {
    NONE(0),
    RSA_FULL(1),
    RSQ_SIG(2),
    DSS(3),
    FORTEZZA(4),
    MICROSOFT_EXCHANGE(5),
    SSL(6),
    STT_MER(7),
    STT_ACQ(8),
    STT_BRND(9),
    STT_ROOT(10),
    STT_ISS(11);

    private final int value;

    CryptographicProviderType(int value) {
        this.value = value;
    }

    /** Windows' number, which is what JMS reads. */
    public int value() {
        return value;
    }
}
