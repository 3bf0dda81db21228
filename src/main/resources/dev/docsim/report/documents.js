// How a document and its partners are shown.

const nameOf = doc => doc.title || doc.id;
const idOf = doc => (view.idOf ? view.idOf(doc) : doc.id) + (doc.side && !view.idOf ? ' (other list)' : '');
const documentLink = doc => linkTo(placeOf(doc), { class: 'title' }, nameOf(doc));

/** A line of a list: the title, below it the id, and something at its end. */
function documentLine(doc, end) {
  return html('span', { class: 'line' },
    html('span', {}, html('span', { class: 'title' }, nameOf(doc)), doc.title && html('span', { class: 'title quiet' }, idOf(doc))),
    end);
}

/** Its label and its kept columns. */
function columnsOf(doc) {
  const cells = page.columns[doc.side].map((name, index) => [name, doc.cells[index]]).filter(([name]) => name !== 'label');
  return [['label', doc.label], ...cells].filter(([, cell]) => cell && !doc.text.includes(cell + '\n'))
    .map(([name, cell]) => `${name}: ${cell}`).join(' · ');
}

const textOf = doc => html('p', { class: 'text' }, doc.text);

function heading(doc) {
  // The text follows, so its first words need not stand above it too.
  const titled = !doc.text.replace(/\n/g, ' ').startsWith(doc.title.replace(/…$/, '').trim());
  return [html('h3', {}, titled ? doc.title : idOf(doc)), quiet([titled && idOf(doc), columnsOf(doc)].filter(isContent).join(' · '))];
}

function scoresOf(link) {
  return html('span', {}, link.scores.map((score, measure) => html('div', { class: 'number' },
    link.scores.length > 1 && html('span', { class: 'quiet' }, `${page.measures[measure]} `), decimal(score))));
}

/** The partners by rank, each with its scores and reasons. */
function partnerList(doc, links, remark = () => null) {
  return [
    html('ol', { id: 'partners' }, links.map(link => html('li', { class: 'link', 'data-id': link.doc.id },
      html('div', { class: 'line' },
        html('div', {}, linkTo(placeOf(link.doc), { class: 'title' }, `${link.rank}. ${nameOf(link.doc)}`),
          html('span', { class: 'quiet' }, [link.doc.title && idOf(link.doc), remark(link)].filter(isContent).join(' · '))),
        scoresOf(link)),
      reasons(doc, link.doc, link.scores[0])))),
    links.length < doc.linkCount && quiet(`The page has ${links.length} of its ${count(doc.linkCount)}. `, showAdvice()),
  ];
}

const showAdvice = () => (page.command === 'score' || page.command === 'explain'
  ? 'docsim show RESULT prints all rows.' : 'docsim show RESULT ID prints all rows of any document.');
