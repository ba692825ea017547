// Builds elements. Strings only ever become text nodes, so users' text stays text.

export const byId = id => document.getElementById(id);

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(child => child != null));
  return element;
}

export const empty = text => html('p', {class: 'empty'}, text);

export const pill = text => html('span', {class: `pill ${text.replace(' ', '-')}`}, text);

/** A table of `rows`. A column is {name, cell: row => text or element, numeric}. */
export function table(columns, rows) {
  const cell = (tag, column, content) => html(tag, {
    class: column.numeric ? 'number' : null,
    title: typeof content === 'string' && content.length > 40 ? content : null,
  }, content);
  return html('table', {},
    html('thead', {}, html('tr', {}, columns.map(column => cell('th', column, column.name)))),
    html('tbody', {}, rows.map(row =>
      html('tr', {}, columns.map(column => cell('td', column, column.cell(row)))))));
}

/** Offers [value, text] pairs in a select, shown only if there is a choice. Returns the chosen. */
export function choose(select, choices, preferred) {
  const signature = JSON.stringify(choices);
  if (select.dataset.choices !== signature) {
    const chosen = choices.some(([value]) => value === select.value) ? select.value : preferred;
    select.dataset.choices = signature;
    select.replaceChildren(...choices.map(([value, text]) => html('option', {value}, text)));
    select.value = chosen ?? '';
  }
  select.hidden = choices.length < 2;
  return select.value;
}
