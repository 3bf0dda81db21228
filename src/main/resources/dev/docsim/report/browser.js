// The list with its search, and the open document. The command's view says what a line and a document show:
//   orders    comparisons of two documents by name; the first is the default
//   filters   optional tests of a document by name
//   line      a document's line in the list
//   detail    the open document
//   stacked   whether the lines are so wide that the open document goes above them

const PAGE_SIZE = 12;

const byIds = () => 0;
const byScore = sign => (a, b) => sign * ((a.score ?? -2 * ONE) - (b.score ?? -2 * ONE));
const chosen = (choices, name) => Object.entries(choices).find(([each]) => each === place().get(name)) ?? Object.entries(choices)[0];

/** Where the ids are, an exact one first; then the titles. */
function search(query) {
  const wanted = query.toLowerCase();
  const all = view.searched ? documents.filter(view.searched) : documents;
  const rank = doc => {
    const id = (view.idOf ? view.idOf(doc) : doc.id).toLowerCase();
    if (id.includes(wanted)) return id === wanted ? 1 : 2;
    return (view.titleOf ? view.titleOf(doc) : doc.title).toLowerCase().includes(wanted) ? 3 : 0;
  };
  return all.map(doc => [rank(doc), doc]).filter(([found]) => found).sort((a, b) => a[0] - b[0]).map(([, doc]) => doc);
}

function listedDocuments() {
  const query = place().get('q')?.trim();
  if (query) return search(query);
  const accepts = view.filters ? chosen(view.filters(), 'only')[1] : () => true;
  return documents.filter(doc => doc.listed && accepts(doc)).sort(chosen(view.orders, 'order')[1]);
}

/** The list is one tab stop, and the arrow keys move within it. */
function moveInList(event) {
  const links = [...event.currentTarget.querySelectorAll(':scope > li > a')];
  const at = links.indexOf(document.activeElement);
  const next = links[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: links.length - 1 }[event.key]];
  if (next) {
    event.preventDefault();
    links.forEach(link => { link.tabIndex = link === next ? 0 : -1; });
    next.focus();
  }
}

class Browser {
  constructor(title) {
    const change = name => event => this.update({ [name]: event.target.value, page: null, doc: null, side: null });
    const select = (name, label, choices) => html('select', { id: name, 'aria-label': label, onchange: change(name) },
      Object.keys(choices).map(choice => html('option', { value: choice }, choice)));
    const turn = (label, step) => html('button', { id: label.toLowerCase(), onclick: () => this.turn(step) }, label);
    const covered = page.showsText ? 'ids, and titles or first words' : 'ids';
    this.query = html('input', { id: 'search', type: 'search', placeholder: `Search ${covered}`, 'aria-label': `Search ${covered}`, oninput: change('q') });
    this.order = Object.keys(view.orders).length > 1 && select('order', 'Order', view.orders);
    this.filter = view.filters && select('only', 'Show only', view.filters());
    this.list = html('ul', { id: 'list', onkeydown: moveInList });
    this.status = html('span', { id: 'status', class: 'quiet', 'aria-live': 'polite' });
    this.buttons = [turn('Previous', -1), turn('Next', 1)];
    this.detail = html('article', { id: 'detail', tabindex: -1 });
    this.node = wide(section('answer', title, view.about && quiet(view.about),
      html('div', { class: 'controls' }, this.query, this.filter, this.order),
      html('div', { class: view.stacked ? 'browser stacked' : 'browser' },
        html('div', {}, this.list, html('div', { class: 'controls' }, this.buttons, this.status)), this.detail)));
    addEventListener('hashchange', () => this.show().then(() => this.reveal()).catch(showFailure));
  }

  update(changes) {
    remember(changes);
    this.show().catch(showFailure);
  }

  turn(step) {
    this.update({ page: Math.max(1, Math.min(this.pages, this.pageNumber + step)) });
  }

  reveal() {
    const target = place().has('doc') ? this.detail : this.node;
    target.scrollIntoView({ block: 'start' });
    (place().has('doc') ? this.detail : this.list.querySelector('a'))?.focus({ preventScroll: true });
  }

  async show() {
    const address = location.hash;
    const found = listedDocuments();
    this.pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
    this.pageNumber = Math.max(1, Math.min(this.pages, Number(place().get('page')) || 1));
    const from = (this.pageNumber - 1) * PAGE_SIZE;
    const shown = found.slice(from, from + PAGE_SIZE);
    const id = place().get('doc');
    const open = id === null ? !view.stacked && shown[0] : documents.find(doc => doc.id === id && doc.side === Number(place().has('side')));
    const lines = await Promise.all(shown.map(view.line));
    const detail = open ? await view.detail(await loadDetails(open)) : id !== null && quiet(`The page has no document '${id}'. `, showAdvice());
    // The reader may have moved on while a piece was loading.
    if (address !== location.hash) return;

    const stop = Math.max(0, shown.indexOf(open));
    replace(this.list, shown.map((doc, index) => html('li', { 'data-id': doc.id },
      linkTo(placeOf(doc), { tabindex: index === stop ? 0 : -1, 'aria-current': doc === open && 'true' }, lines[index]))));
    replace(this.detail, detail).hidden = !detail;
    // On a narrow screen the open document is above the list, except while the reader searches.
    this.detail.classList.toggle('after', id === null && place().has('q'));
    this.showControls(found.length, from, shown.length);
  }

  showControls(found, from, shown) {
    const query = place().get('q') ?? '';
    if (this.query.value !== query) this.query.value = query;
    if (this.order) Object.assign(this.order, { value: chosen(view.orders, 'order')[0], disabled: query !== '' });
    if (this.filter) Object.assign(this.filter, { value: chosen(view.filters(), 'only')[0], disabled: query !== '' });
    this.buttons[0].setAttribute('aria-disabled', this.pageNumber === 1);
    this.buttons[1].setAttribute('aria-disabled', this.pageNumber === this.pages);
    replace(this.status, found ? `${count(from + 1)} to ${count(from + shown)} of ${count(found)}` : 'None',
      page.sampled && ' in the sample', query && '. The search does not cover the rest of the texts.');
  }
}
