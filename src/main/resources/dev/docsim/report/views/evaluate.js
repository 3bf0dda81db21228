// Ranking says what the figures are. The last method is the baseline.

const nameOfMethod = each => each.method.replace('--preset ', '');

function optionsSection() {
  const { best, judgedBy } = page.figures;
  const text = html('pre', { id: 'best' }, best);
  const copy = event => {
    getSelection().selectAllChildren(text);
    navigator.clipboard?.writeText(best).then(() => { event.target.textContent = 'Copied'; });
  };
  return wide(section('winner', best ? 'The best method' : 'No winner',
    best && [text, html('button', { onclick: copy }, 'Copy the options')], quiet(judgedBy)));
}

function rankingSection() {
  const { methods, metric } = page.figures;
  const baseline = methods.at(-1).metrics[metric].value / ONE;
  const others = methods[0].metrics.map(each => each.metric).filter((name, index) => index !== metric);
  const clip = value => Math.max(0, value / ONE);
  const rows = methods.map(each => {
    const { value, low, high } = each.metrics[metric];
    return [
      html('span', { style: 'overflow-wrap: normal' }, nameOfMethod(each)), number(decimal(value)),
      html('span', { style: 'display: block; min-width: 9rem' }, html('span', { class: 'quiet' }, `${decimal(low)} to ${decimal(high)}`),
        bar([clip(low), clip(high), 'range'], [clip(value), clip(value)], [baseline, baseline, 'baseline'])),
      ...others.map(name => html('span', { style: 'white-space: nowrap' }, decimal(each.metrics.find(other => other.metric === name)?.value))),
    ];
  });
  return wide(section('ranking', 'Ranking',
    quiet('The band is the 95% interval on a scale from 0 to 1, and the orange mark the baseline, which guessing achieves. Where bands overlap, the order may be chance.'),
    table(['Method', methods[0].metrics[metric].metric, 'Interval', ...others], rows)));
}

function curveSection() {
  const methods = page.figures.methods.filter(each => each.curve.length);
  if (!methods.length) return null;
  const holder = html('div', {});
  const show = () => {
    const shown = [methods[0], methods.find(each => nameOfMethod(each) === select.value)];
    const curves = shown.map(each => [each.curve.map(point => point.recall), each.curve.map(point => point.precision)]);
    const line = name => ({ stroke: () => colour(name), width: 2, spanGaps: true });
    const steps = shown[1].curve.filter((point, index, all) => (all.length - 1 - index) % Math.ceil(all.length / 8) === 0);
    replace(holder, chart('Precision against recall', {
      scales: { x: { time: false, range: [0, 1] }, y: { range: [0, 1.02] } },
      axes: [axis('recall'), axis('precision')],
      series: [{}, line('accent'), line('second')],
    }, uPlot.join(curves)), quiet('The orange method at some thresholds:'),
    table(['Threshold', 'Precision', 'Recall'], steps.map(point => [point.threshold, point.precision, point.recall].map(value => value.toFixed(3)))));
  };
  const onchange = () => {
    remember({ method: select.value });
    show();
  };
  const select = html('select', { id: 'method', 'aria-label': 'The method to compare', onchange },
    methods.map(each => html('option', { value: nameOfMethod(each) }, nameOfMethod(each))));
  select.selectedIndex = Math.max(0, methods.map(nameOfMethod).indexOf(place().get('method')));
  show();
  return section('curve', 'Precision against recall',
    quiet(`${page.figures.curve} The first method is blue. Choose another to compare, in orange:`), select, holder);
}

const view = { sections: () => [optionsSection(), rankingSection(), curveSection()] };
