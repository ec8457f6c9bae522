// Words that depend on the visitor's device or tool. linclass_app/stage/hints.py writes their markup.

const TOUCH = matchMedia("(pointer: coarse)");

/** @type {Record<string, string>} As markup. They are of much the same length, so that the board keeps its size. */
const TOOL_HINTS = {
  add: "**[[Click|Tap]]** to add a point, **drag** one to move it.",
  move: "",
  brush: "**Drag** to add many points of the chosen class.",
  outlier: "**[[Click|Tap]]** far from the rest to add five points.",
  relabel: "**Drag** over points to change their class.",
  erase: "**[[Click|Tap]]** or **drag** over points to erase them.",
};

/** @type {(mouse: string, touch: string) => string} */
export function byDevice(mouse, touch) {
  return TOUCH.matches ? touch : mouse;
}

/**
 * @param {string} chosen The tool in hand.
 * @param {string} tools Those for which `markup` holds, with spaces between them.
 * @param {string} markup
 */
export function byTool(chosen, tools, markup) {
  return tools.split(" ").includes(chosen) ? markup : TOOL_HINTS[chosen];
}
