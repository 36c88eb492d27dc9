package dev.lanner.samples.orders;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Switches REST on. */
@ApplicationPath("/")
public class Shop extends Application {}
