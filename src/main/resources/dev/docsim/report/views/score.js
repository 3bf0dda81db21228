// A pair is its first text, which links to the second. Its fact is the row's own id, if the table has ids.

async function pairLine(doc) {
  const [link] = await loadLinks(doc);
  return html('span', { class: 'pair', 'data-pair': view.idOf(doc) },
    html('span', { class: 'text' }, doc.text), html('span', { class: 'text' }, link.doc.text),
    html('span', {}, scoresOf(link), html('span', { class: 'quiet' }, view.idOf(doc), doc.label && ` · label: ${doc.label}`)),
    reasons(doc, link.doc, link.scores[0]));
}

const view = {
  title: 'Pairs',
  about: 'Below each pair are the words that add most to its score. A tilde joins words that match without being the same.',
  stacked: true,
  orders: { 'Highest score first': byScore(-1), 'Lowest score first': byScore(1), 'As in the input': byIds },
  searched: doc => doc.listed,
  idOf: doc => doc.facts[0] || `row ${doc.id.slice(0, -1)}`,
  titleOf: doc => `${doc.title} ${byKey.get(doc.key + 1).title}`,
  line: pairLine,

  async detail(doc) {
    if (!doc.listed) return textOf(doc);
    const cells = page.columns[0].map((name, index) => [name, doc.cells[index]]);
    return [await pairLine(doc), page.showsText && table(['Column', 'Cell'], cells)];
  },

  sections: browser => [browser, thresholdSection('Choosing a threshold', {
    about: `Each pair's ${page.measures[0]}.`,
    label: 'score',
    unit: 'pairs',
    sentence: (reaching, threshold) => [`With --min-score ${threshold}, `, number(count(reaching)), ` of ${plural(page.totals.listed, 'pair')} remain.`],
  })],
};
