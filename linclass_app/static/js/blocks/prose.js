// A teacher's words, from the tree that linclass_app/course/prose.py makes. No text is ever parsed as HTML.

import { make, whenChanged } from "../browser/dom.js";
import { typeset } from "../text/tex.js";

/** @import { Spec } from "../types.js" */

const TAGS = new Set("a blockquote br code em h3 hr li ol p pre s strong table tbody td th thead tr ul".split(" "));

/** @type {(node: string | Spec) => Node | string} */
function build(node) {
  if (typeof node === "string") return node;
  if ("tex" in node) return typeset(node.tex, node.display);
  const link = node.href && { href: node.href, target: "_blank", rel: "noopener noreferrer", title: node.href };
  const attributes = { ...link, ...("start" in node && { start: node.start }) };
  return make(TAGS.has(node.tag) ? node.tag : "span", attributes, ...node.children.map(build));
}

export class Prose {
  element = make("div", { class: "lc-text lc-prose" });
  update = whenChanged((/** @type {Spec} */ spec) => this.element.replaceChildren(...spec.nodes.map(build)));
}
