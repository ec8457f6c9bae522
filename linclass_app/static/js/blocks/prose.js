// A teacher's words, from the tree that linclass_app/course/prose.py makes. No text is ever parsed as HTML.

import { make, whenChanged } from "../browser/dom.js";
import { TERM, glossaryTerm } from "../text/term.js";
import { typeset } from "../text/tex.js";

/** @import { Spec } from "../types.js" */

const TAGS = new Set("a blockquote br code em h3 hr li ol p pre s strong table tbody td th thead tr ul".split(" "));

/** @type {(text: string, opensTerms: boolean) => Node} */
function withTerms(text, opensTerms) {
  const fragment = document.createDocumentFragment();
  // Each split gives the text before a term, and the term's two groups.
  const pieces = text.split(TERM);
  for (let i = 0; i < pieces.length; i += 3) {
    const [before, words, term] = pieces.slice(i, i + 3);
    fragment.append(before);
    if (words) fragment.append(glossaryTerm(words, term, opensTerms));
  }
  return fragment;
}

/** @type {(nodes: (string | Spec)[], opensTerms: boolean) => Node[]} */
const buildAll = (nodes, opensTerms) => nodes.map((node) => build(node, opensTerms));

/** @type {(node: string | Spec, opensTerms: boolean) => Node} */
function build(node, opensTerms) {
  if (typeof node === "string") return withTerms(node, opensTerms);
  if ("tex" in node) return typeset(node.tex, node.display);
  // A table's empty corner is no heading.
  if (node.tag === "th" && !node.children.length) return make("td");
  if (node.tag === "code") return make("code", {}, ...node.children);
  const link = node.href && { href: node.href, target: "_blank", rel: "noopener noreferrer", title: node.href };
  const attributes = { ...link, ...("start" in node && { start: node.start }) };
  // A press inside a link follows the link.
  const children = buildAll(node.children, opensTerms && !link);
  return make(TAGS.has(node.tag) ? node.tag : "span", attributes, ...children);
}

export class Prose {
  element = make("div", { class: "lc-text lc-prose" });

  constructor(opensTerms = false) {
    this.update = whenChanged((/** @type {Spec} */ spec) =>
      this.element.replaceChildren(...buildAll(spec.nodes, opensTerms)),
    );
  }
}
