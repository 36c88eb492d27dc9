package dev.lanner.core.message;

/**
 * A message that is ready to be sent.
 *
 * @param bytes the whole message, in an array of exactly its size; shared and never changed
 * @param requests what its properties ask for, so that a sender need not decode them again
 */
public record EncodedMessage(byte[] bytes, Requests requests) {}
