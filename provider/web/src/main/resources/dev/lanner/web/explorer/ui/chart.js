import uPlot from '../webjars/uplot/dist/uPlot.esm.js';
import { h, patch } from '../lib/dom.js';
import { clock, duration } from '../lib/format.js';

const SPAN_SECONDS_MIN = 10;

/**
 * A card with the present values over their recent past. Each of `series` is `{label, colour}`, where the colour is a
 * class. `steps` are the values at which the scale may end. `show` takes the times in seconds, and a column for each.
 */
export function chart({ title, series, format, formatAxis, steps }, signal) {
  const readout = h('div.readout');
  const when = h('span.muted');
  const frame = h('div.plot', { 'aria-hidden': true });
  // A canvas cannot read the theme, so these elements do it.
  const inks = Object.fromEntries(
    ['grid', 'axis', ...series.map((each) => each.colour)].map((name) => [name, h('i', { class: `ink-${name}` })]),
  );
  const ink = (name) => () => getComputedStyle(inks[name]).color;
  const element = h('section.card.chart', h('header', h('h2', title), when), readout, frame, Object.values(inks));

  function read({ data, cursor }) {
    const at = cursor.idx ?? data[0].length - 1;
    const span = Math.max(SPAN_SECONDS_MIN, data[0].at(-1) - data[0][0]);
    patch(when, cursor.idx == null ? `Last ${duration(Math.round(span) * 1000)}` : clock(data[0][at] * 1000));
    patch(
      readout,
      series.map(({ label, colour }, index) => {
        const value = data[index + 1][at];
        return h(
          'span',
          h('strong', value == null ? '–' : format(value)),
          label && h('span.legend', { class: series.length > 1 && `ink-${colour} keyed` }, h('span', label)),
        );
      }),
    );
  }

  const plot = new uPlot(
    {
      width: 0,
      height: 0,
      padding: [8, 0, 8, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { size: 6 } },
      hooks: { setCursor: [read] },
      scales: {
        x: { time: false, range: (_, first, last) => [Math.min(first, last - SPAN_SECONDS_MIN), last] },
        y: { range: (_, least, most) => [0, steps.find((step) => step >= most * 1.05) ?? most] },
      },
      axes: [
        { show: false },
        {
          side: 1,
          size: 34,
          gap: 6,
          font: `10px ${getComputedStyle(document.body).fontFamily}`,
          stroke: ink('axis'),
          grid: { stroke: ink('grid'), width: 1 },
          ticks: { show: false },
          splits: (_, axis, least, most) => [0, most / 2, most],
          values: (_, splits) => splits.map(formatAxis),
        },
      ],
      series: [
        {},
        ...series.map(({ colour }) => ({
          stroke: ink(colour),
          fill: () => ink(colour)().replace('rgb(', 'rgba(').replace(')', ', 0.09)'),
          width: 1.5,
          points: { show: false },
        })),
      ],
    },
    [[], ...series.map(() => [])],
    frame,
  );
  const resizing = new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: frame.clientHeight }));
  resizing.observe(frame);
  document.addEventListener('themechange', () => plot.redraw(), { signal });
  signal.addEventListener('abort', () => {
    resizing.disconnect();
    plot.destroy();
  });

  return {
    element,
    show(times, ...columns) {
      plot.setData([times, ...columns]);
      read(plot);
    },
  };
}
