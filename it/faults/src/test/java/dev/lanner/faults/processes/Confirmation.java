package dev.lanner.faults.processes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A command that must be durable, as found in a server's traffic.
 *
 * @param frame its bytes
 * @param read the call that brought the last of them
 * @param reply the call that wrote the end of its {@code Done}
 */
record Confirmation(String kind, String frame, SystemCall read, SystemCall reply) {
    private static final Set<BranchStep> DURABLE_STEPS =
            Set.of(BranchStep.PREPARE, BranchStep.COMMIT, BranchStep.COMMIT_ONE_PHASE, BranchStep.ROLLBACK);

    private record Asked(Request.Command command, String frame, SystemCall read) {}

    /** The traffic must have no express sends, and no rollback of a branch that is not prepared. */
    static List<Confirmation> allIn(List<SystemCall> calls) {
        Map<String, StringBuilder> streams = new HashMap<>();
        Map<String, List<Asked>> open = new HashMap<>();
        List<Confirmation> confirmations = new ArrayList<>();
        for (SystemCall call : calls) {
            if (!call.file().startsWith("socket:")) {
                continue;
            }
            if (call.bytes().length() < call.result()) {
                throw new IllegalStateException("The trace has only the start of the " + call);
            }
            List<Asked> asked = open.computeIfAbsent(call.file(), socket -> new ArrayList<>());
            StringBuilder stream = streams.computeIfAbsent(call.file() + call.isWrite(), way -> new StringBuilder());
            takeFrames(stream.append(call.bytes()), (frame, decoder) -> {
                if (!call.isWrite()) {
                    if (Request.read(decoder) instanceof Request.Command command && isDurable(command.operation())) {
                        asked.add(new Asked(command, frame, call));
                    }
                } else if (Response.read(decoder) instanceof Response.Done done) {
                    // It confirms the earlier commands of its session too.
                    List<Asked> answered = asked.stream()
                            .filter(each -> each.command().session() == done.session()
                                    && each.command().number() <= done.number())
                            .toList();
                    asked.removeAll(answered);
                    answered.forEach(each -> confirmations.add(
                            new Confirmation(kindOf(each.command().operation()), each.frame(), each.read(), call)));
                }
            });
        }
        return confirmations;
    }

    private static boolean isDurable(Operation operation) {
        if (operation instanceof SessionOperation.Send send) {
            return !send.use().awaitsCommit();
        }
        return operation instanceof Operation.Change
                || (operation instanceof BranchOperation.StepBranch step && DURABLE_STEPS.contains(step.step()));
    }

    private static String kindOf(Operation operation) {
        return operation instanceof BranchOperation.StepBranch step
                ? step.step().name()
                : operation.getClass().getSimpleName();
    }

    private static void takeFrames(StringBuilder stream, BiConsumer<String, Decoder> reader) {
        while (stream.length() >= Integer.BYTES) {
            byte[] length = stream.substring(0, Integer.BYTES).getBytes(ISO_8859_1);
            int end = Integer.BYTES + ByteBuffer.wrap(length).getInt();
            if (stream.length() < end) {
                return;
            }
            String frame = stream.substring(Integer.BYTES, end);
            stream.delete(0, end);
            reader.accept(frame, new Decoder(frame.getBytes(ISO_8859_1)));
        }
    }
}
