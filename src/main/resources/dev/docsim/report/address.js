// The address holds the place: the open document, the search, the order and so on. So Back and reload keep it.

const place = () => new URLSearchParams(location.hash.slice(1));

function addressWith(changes) {
  const next = place();
  for (const [name, value] of Object.entries(changes)) {
    if (isContent(value)) next.set(name, value);
    else next.delete(name);
  }
  return `#${next}`;
}

/** Changes the place without a step in the history. */
function remember(changes) {
  history.replaceState(null, '', addressWith(changes));
}

const placeOf = doc => ({ doc: doc.id, side: doc.side ? 'other' : null });

/** The address is made anew on a click, since the rest of the place may have changed by then. */
function linkTo(changes, attributes, ...children) {
  const onclick = event => {
    event.currentTarget.setAttribute('href', addressWith(changes));
    if (addressWith(changes) === location.hash) dispatchEvent(new HashChangeEvent('hashchange'));
  };
  return html('a', { href: addressWith(changes), onclick, ...attributes }, children);
}
