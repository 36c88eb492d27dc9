package dev.lanner.msmq;

/** The mode of a call that names none. */
enum Unspecified implements TransactionMode {
    MODE
}
