// Its figures are the two ids, and the largest contributions.

function contributionsSection() {
  const { contributions } = page.figures;
  const largest = Math.max(...contributions.map(each => Math.abs(each.contribution)));
  const orders = {
    Term: (a, b) => a.term.localeCompare(b.term),
    Kind: (a, b) => a.kind.localeCompare(b.kind),
    Contribution: (a, b) => b.contribution - a.contribution,
  };
  const holder = html('div', {});
  const show = () => replace(holder, table(
    [...Object.keys(orders).map(name => html('button', { id: `by-${name}`, onclick: () => sortBy(name) }, name)), ''],
    [...contributions].sort(orders[place().get('terms')] ?? orders.Contribution).map(each => [
      each.term || 'left out', each.kind, number(each.contribution.toFixed(4)),
      bar([0, Math.abs(each.contribution) / largest, each.contribution < 0 && 'baseline'])])));
  const sortBy = name => {
    remember({ terms: name });
    show().querySelector(`#by-${name}`).focus();
  };
  return wide(section('contributions', `What makes up the ${page.measures[0]}`,
    contributions.length < page.counts.rows && quiet(`These are the ${count(contributions.length)} largest of ${count(page.counts.rows)}.`),
    contributions.length ? show() : quiet('The two documents share no term.')));
}

const view = {
  title: 'Search all documents',
  orders: { 'By id': byIds },
  line: doc => documentLine(doc),
  detail: doc => [heading(doc), textOf(doc)],

  async sections(browser) {
    const pair = await Promise.all(page.figures.ids.map(id => loadDetails(documents.find(doc => doc.id === id))));
    return [wide(section('pair', 'The pair', html('div', { class: 'pair plain' }, pair.map(doc => html('div', {}, view.detail(doc)))))),
      contributionsSection(), !page.sampled && browser];
  },
};
