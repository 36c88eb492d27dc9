package dev.lanner.msmq;

/** The cipher of a body that the sender encrypted. Lanner only carries it. */
public enum EncryptionAlgorithm {
    NONE(0),
    RC2(0x6602),
    RC4(0x6801),
    AES128(0x660E),
    AES192(0x660F),
    AES256(0x6610);

    private final int value;

    EncryptionAlgorithm(int value) {
        this.value = value;
    }

    /** Windows' number, which is what JMS reads. */
    public int value() {
        return value;
    }
}
