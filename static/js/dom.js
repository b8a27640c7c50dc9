// Short ways to find and make elements.

// Returns the element with this id, or null.
export function byId(id) {
  return document.getElementById(id);
}

// Makes an HTML element with these properties.
export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Makes an SVG element with these attributes and this text.
export function svgElement(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}
