// A record's facts are its runner-up's score and its match's key.

const matchOf = doc => byKey.get(doc.facts[1]);
const isMatched = doc => isScore(doc.score);

/** How far a match is ahead of its runner-up. A weak match without a rival is doubtful too. */
const lead = doc => (isMatched(doc) ? doc.score - (doc.facts[0] ?? 0) : 2 * ONE);

const record = doc => html('span', {}, html('span', { class: 'text' }, doc.text || doc.title),
  html('span', { class: 'quiet', style: 'display: block' }, [doc.id, columnsOf(doc)].filter(isContent).join(' · ')));

async function sideBySide(doc) {
  const match = matchOf(doc);
  await Promise.all([doc, match].filter(isContent).map(loadDetails));
  if (doc.side) return html('span', { class: 'pair' }, html('span', { class: 'quiet' }, 'In the other list:'), record(doc));
  return html('span', { class: 'pair', 'data-match': match?.id ?? '' },
    record(doc),
    match ? record(match) : html('span', { class: 'quiet' }, isMatched(doc) ? 'Its match is not in the sample.' : 'No match'),
    html('span', {}, number(decimal(doc.score)), isScore(doc.facts[0]) && html('div', { class: 'quiet' }, `runner-up ${decimal(doc.facts[0])}`)));
}

const view = {
  title: 'Matches',
  about: 'A match is doubtful if it is little ahead of the runner-up: the best of the record\'s other candidates. '
    + 'Where the runner-up is higher, that candidate went to another record.',
  stacked: true,
  orders: { 'Doubtful first': (a, b) => lead(a) - lead(b), 'Lowest score first': byScore(1), 'Highest score first': byScore(-1), 'By id': byIds },
  filters: () => ({
    [`Matched (${count(page.counts.matched)})`]: isMatched,
    [`Unmatched (${count(page.totals.listed - page.counts.matched)})`]: doc => !isMatched(doc),
  }),
  line: sideBySide,

  async detail(doc) {
    if (doc.side) {
      const matched = documents.filter(each => each.facts[1] === doc.key);
      const none = page.sampled ? 'No record of the sample has it as its match.' : 'No record has it as its match.';
      return matched.length ? Promise.all(matched.slice(0, PAGE_SIZE).map(sideBySide)) : [record(doc), quiet(none)];
    }
    const links = await loadLinks(doc);
    return [await sideBySide(doc), html('h4', {}, links.length ? 'Candidates' : 'No candidate'),
      partnerList(doc, links, link => link.doc === matchOf(doc) && 'the match')];
  },

  sections: browser => [browser, thresholdSection('How many match at each threshold', {
    about: 'True matches often form a hump on the right.',
    label: 'score',
    unit: 'matches',
    sentence: (reaching, threshold) => [`With --min-score ${threshold}, `, number(count(reaching)), ` of ${plural(page.totals.listed, 'record')} are matched.`],
  })],
};
