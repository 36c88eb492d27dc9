package dev.lanner.manager.store.h2;

/** Orders and stores {@link Key}s. */
final class KeyType extends RowType<Key> {
    static final KeyType INSTANCE = new KeyType();

    private KeyType() {
        super(
                (key, out) -> out.number(key.first()).number(key.second()).number(key.third()),
                in -> new Key(in.number(), in.number(), in.number()),
                key -> 40);
    }

    @Override
    public int compare(Key one, Key other) {
        return one.compareTo(other);
    }

    @Override
    public Key[] createStorage(int size) {
        return new Key[size];
    }
}
