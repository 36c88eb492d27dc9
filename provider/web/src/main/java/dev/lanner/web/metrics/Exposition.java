package dev.lanner.web.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Writes snapshots as Prometheus text. The figures of the machine and the JVM are Micrometer meters. Those of queues join
 * the same registry as one collector, because a meter for each series of 10,000 queues would not fit in a small heap.
 */
final class Exposition implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private Snapshot shown;

    private record Row(Labels labels, double[] values) {}

    Exposition(Snapshot first) {
        shown = first;
        Stream.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics())
                .forEach(binder -> binder.bindTo(registry));
        for (int column = 0; column < Figures.MACHINE.figures().size(); column++) {
            registerMachineFigure(column);
        }
        registry.getPrometheusRegistry().register((MultiCollector) this::collectNamed);
    }

    /** For one thread at a time. */
    void write(Snapshot snapshot, OutputStream out) throws IOException {
        shown = snapshot;
        registry.scrape(out, Metrics.CONTENT_TYPE);
    }

    @Override
    public void close() {
        collections.close();
        registry.close();
    }

    private void registerMachineFigure(int column) {
        Figure<?> figure = Figures.MACHINE.figures().get(column);
        String name = (Figures.MACHINE.prefix() + figure.name()).replace('_', '.');
        ToDoubleFunction<Exposition> value =
                self -> Objects.requireNonNull(self.shown.rows(Figures.MACHINE).get(""))[column];
        if (figure.counts()) {
            FunctionCounter.builder(name, this, value)
                    .description(figure.help())
                    .register(registry);
        } else {
            Gauge.builder(name, this, value).description(figure.help()).register(registry);
        }
    }

    private MetricSnapshots collectNamed() {
        List<MetricSnapshot> families = new ArrayList<>();
        for (Subject<?> subject : Figures.NAMED) {
            List<Row> rows = shown.rows(subject).entrySet().stream()
                    .map(row -> new Row(Labels.of(subject.label(), row.getKey()), row.getValue()))
                    .toList();
            for (int column = 0; column < subject.figures().size(); column++) {
                families.add(family(subject, column, rows));
            }
        }
        return new MetricSnapshots(families);
    }

    private static MetricSnapshot family(Subject<?> subject, int column, List<Row> rows) {
        Figure<?> figure = subject.figures().get(column);
        var metadata = new MetricMetadata(subject.prefix() + figure.name(), figure.help());
        return figure.counts()
                ? new CounterSnapshot(
                        metadata,
                        points(rows, column, (value, labels) -> new CounterDataPointSnapshot(value, labels, null, 0)))
                : new GaugeSnapshot(
                        metadata,
                        points(rows, column, (value, labels) -> new GaugeDataPointSnapshot(value, labels, null)));
    }

    private static <P> List<P> points(List<Row> rows, int column, BiFunction<Double, Labels, P> point) {
        return rows.stream()
                .filter(row -> !Double.isNaN(row.values()[column]))
                .map(row -> point.apply(row.values()[column], row.labels()))
                .toList();
    }
}
