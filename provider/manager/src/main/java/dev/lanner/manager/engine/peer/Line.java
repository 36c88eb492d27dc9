package dev.lanner.manager.engine.peer;

import dev.lanner.core.error.LannerException;
import dev.lanner.manager.engine.base.Allowance;
import dev.lanner.manager.engine.delivery.ResponseStream;
import dev.lanner.manager.engine.security.Lookup;
import java.util.function.Consumer;

/**
 * A connection, as forwarding sees it.
 *
 * @param dismiss closes it, and tells the other side why if it can
 */
public record Line(ResponseStream out, Lookup lookup, Allowance allowance, Consumer<LannerException> dismiss) {}
