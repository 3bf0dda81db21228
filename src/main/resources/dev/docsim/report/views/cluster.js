// ClustersPage says what a document's category, score and facts are.

const MAX_DOTS = 3000;

const clusterName = cluster => [cluster, page.figures.names[cluster - 1]].filter(isContent).join('. ');
const hue = cluster => `hsl(${(cluster * 137.5) % 360} 62% 50%)`;
const toCluster = (cluster, ...children) => linkTo({ only: clusterName(cluster), doc: null, q: null, page: null }, {}, children);

function clustersSection() {
  const sizes = page.totals.categories;
  const typical = new Map();
  for (const doc of documents.filter(each => each.listed).sort(byScore(-1))) {
    typical.set(doc.category, [...typical.get(doc.category) ?? [], doc].slice(0, 2));
  }
  const items = page.figures.names.map((name, index) => html('li', { class: 'link', 'data-size': sizes[index + 1] },
    html('div', { class: 'line' }, html('strong', {}, toCluster(index + 1, clusterName(index + 1))), number(count(sizes[index + 1]))),
    html('div', { style: `--accent: ${hue(index + 1)}` }, bar([0, sizes[index + 1] / sizes[1]])),
    (typical.get(String(index + 1)) ?? []).map(doc => linkTo(placeOf(doc), { class: 'title quiet', tabindex: -1 }, nameOf(doc)))));
  return section('clusters', 'Clusters',
    quiet(`Each with its size, its telling terms, and its most typical documents${page.sampled ? ' of the sample' : ''}.`),
    html('ol', { style: 'max-height: 34rem; overflow-y: auto' }, items));
}

function mapSection() {
  const { order, names } = page.figures;
  const centres = new Map(order.map((cluster, index) => {
    const angle = 2 * Math.PI * index / order.length;
    return [cluster, [Math.sin(angle), -Math.cos(angle)]];
  }));
  const placed = documents.filter(doc => doc.listed && centres.has(Number(doc.category)));
  const step = Math.ceil(placed.length / MAX_DOTS);
  const dots = placed.filter((doc, index) => index % step === 0).map((doc, index) => {
    const own = centres.get(Number(doc.category));
    const other = centres.get(doc.facts[0]) ?? own;
    const pull = 0.5 * Math.min(1, (doc.facts[1] ?? 0) / (doc.score || 1)) ** 4;
    // The golden angle spreads the dots evenly, so that they do not hide each other.
    const scatter = Math.min(45, 330 / order.length) * Math.sqrt((index * 0.7549) % 1);
    const [cx, cy] = [Math.cos, Math.sin].map((turn, i) => 170 * (own[i] + pull * (other[i] - own[i])) + scatter * turn(2.4 * index));
    return svg('circle', { cx, cy, r: placed.length > 300 ? 2 : 4.5, fill: hue(doc.category), opacity: 0.7, cursor: 'pointer',
      onclick: () => { location.hash = addressWith(placeOf(doc)); } }, svg('title', {}, nameOf(doc)));
  });
  const labels = [...centres].map(([cluster, [x, y]]) => svg('text', { x: 232 * x, y: 222 * y + 4, 'font-size': 13, 'text-anchor': 'middle' },
    order.length > 24 ? String(cluster) : shorten(clusterName(cluster).split(',')[0], 13)));
  return section('map', 'Map',
    quiet('Similar clusters are adjacent. A dot is a document, drawn towards its next closest cluster as far as it is in doubt.',
      dots.length < page.totals.listed && ` It has a sample of ${count(dots.length)} documents.`,
      order.length < names.length && ` It has the ${order.length} largest clusters.`),
    svg('svg', { viewBox: '-280 -245 560 490', role: 'img', 'aria-label': 'Map of the clusters' }, dots, labels));
}

const view = {
  title: 'Documents',
  orders: { 'Most typical first': byScore(-1), 'Least typical first': byScore(1), 'By id': byIds },
  filters: () => Object.fromEntries([
    ['All clusters', () => true],
    ...page.figures.names.map((name, index) => [clusterName(index + 1), doc => Number(doc.category) === index + 1]),
  ]),
  line: doc => documentLine(doc, number(doc.category ? `cluster ${doc.category}` : 'none')),

  detail: doc => [heading(doc), textOf(doc), doc.category
    ? table(['', 'Cluster', 'Cosine to its centre'], [
      ['Its own', toCluster(doc.category, clusterName(doc.category)), decimal(doc.score)],
      ...doc.facts.length ? [['Next closest', toCluster(doc.facts[0], clusterName(doc.facts[0])), decimal(doc.facts[1])]] : []])
    : quiet('It shares no term with any cluster.')],

  sections: browser => [clustersSection(), mapSection(), browser],
};
