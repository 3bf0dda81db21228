// Charts, on uPlot.

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function axis(label) {
  const line = { stroke: () => colour('line'), width: 1 };
  return { label, labelFont: '12px system-ui', labelSize: 20, stroke: () => colour('quiet'), grid: line, ticks: line };
}

/** A chart as wide as its place. Its uPlot is the node's plot, once the node is on the page. */
function chart(description, options, data) {
  const node = html('div', { class: 'chart', role: 'img', 'aria-label': description });
  new ResizeObserver(() => requestAnimationFrame(() => {
    const size = { width: node.clientWidth, height: 230 };
    if (node.plot) node.plot.setSize(size);
    else node.plot = new uPlot({ legend: { show: false }, cursor: { show: false }, ...options, ...size }, data, node);
  })).observe(node);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => node.plot?.redraw());
  return node;
}

const bars = name => ({ fill: () => colour(name), width: 0, paths: uPlot.paths.bars({ size: [0.9, 40] }), points: { show: false } });
const fromZero = { range: (plot, least, most) => [0, Math.max(1, 1.05 * most)] };

/**
 * A histogram of the whole result's scores, with a slider for a threshold. The sentence is given how many reach that
 * threshold. The slider ends at the run's own --min-score, below which nothing is known.
 */
function thresholdSection(title, { about, label, unit, sentence }) {
  const { histogram } = page.totals;
  const lowest = Math.max(1, Math.ceil(100 * Number(page.options['min-score'] ?? 0) - 1e-9));
  const first = Math.min(90, Math.max(0, lowest - 1));
  const bins = histogram.map((size, bin) => bin).slice(first);
  const data = threshold => [bins.map(bin => (bin + 0.5) / 100),
    bins.map(bin => (bin < threshold ? histogram[bin] : null)), bins.map(bin => (bin < threshold ? null : histogram[bin]))];
  const slider = html('input', { id: 'threshold', type: 'range', min: lowest, max: 100, 'aria-label': 'Threshold' });
  slider.value = place().get('threshold') ?? (lowest > 1 ? lowest : 50);
  const drawing = chart(`Histogram of the ${label}`, {
    scales: { x: { time: false, range: [first / 100, 1.01] }, y: fromZero },
    axes: [axis(label), axis(unit)],
    series: [{}, bars('quiet'), bars('accent')],
  }, data(Number(slider.value)));
  const reach = html('p', { id: 'reach', 'aria-live': 'polite' });
  const describe = () => {
    const threshold = (slider.value / 100).toFixed(2);
    slider.setAttribute('aria-valuetext', threshold);
    replace(reach, sentence(sum(histogram.slice(Number(slider.value))), threshold));
  };
  slider.addEventListener('input', () => {
    remember({ threshold: slider.value });
    drawing.plot?.setData(data(Number(slider.value)));
    describe();
  });
  describe();
  const unknown = lowest > 1 && ` This run has no scores below ${page.options['min-score']}.`;
  return section('thresholds', title, quiet(about, ' The counts are those of the whole result.', unknown), drawing, slider, reach);
}
