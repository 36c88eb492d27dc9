package dev.lanner.servers.app;

import java.io.Serializable;

/** A class that only the application's loader has. */
public record Parcel(String content) implements Serializable {}
