/**
 * Spring Boot's auto-configuration. Applications use it through the {@code lanner.*} settings.
 *
 * <p>Owns: the connection factory's beans, their order of closing, and the health check.
 * <p>Threads: any.
 */
@NullMarked
package dev.lanner.spring;

import org.jspecify.annotations.NullMarked;
