// A document's category is its label, its score the confidence, and its links the neighbours that voted.

const labelCounts = () => Object.entries(page.totals.categories).sort((a, b) => b[1] - a[1]);

function labelsSection() {
  const counts = labelCounts();
  const rows = counts.map(([label, size]) => [
    linkTo({ only: `Label: ${label}`, doc: null, q: null, page: null }, {}, label), number(count(size)), bar([0, size / counts[0][1]])]);
  return section('labels', 'Labels given', html('div', { style: 'max-height: 22rem; overflow-y: auto' }, table(['Label', 'Documents', ''], rows)));
}

const view = {
  title: 'Documents and their votes',
  orders: { 'Least confident first': byScore(1), 'Most confident first': byScore(-1), 'By id': byIds },
  filters: () => Object.fromEntries([
    ['All labels', doc => doc.category !== ''],
    ...labelCounts().map(([label]) => [`Label: ${label}`, doc => doc.category === label]),
    ['Without a label', doc => doc.category === ''],
  ]),
  line: doc => documentLine(doc, number(shorten(doc.category ?? '', 22), ' ', !doc.side && decimal(doc.score))),

  async detail(doc) {
    const verdict = doc.category ? `${doc.category}, with a confidence of ${decimal(doc.score)}` : 'No neighbour, so no label';
    return [heading(doc), textOf(doc), !doc.side && html('h4', { id: 'verdict' }, verdict),
      partnerList(doc, await loadLinks(doc), link => `votes for ${link.doc.label}`)];
  },

  sections: browser => [labelsSection(), thresholdSection('Confidence', {
    about: 'The winning label\'s share of the neighbours\' scores.',
    label: 'confidence',
    unit: 'documents',
    sentence: (reaching, threshold) => [number(count(reaching)), ` of ${plural(page.totals.listed, 'document')} have a confidence of at least ${threshold}.`],
  }), browser],
};
