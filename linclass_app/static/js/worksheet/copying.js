// Copying a table as CSV, Markdown or LaTeX. Its words stay words in all three.

import { button, make } from "../browser/dom.js";

/** @typedef {(string | number)[][]} Cells The first row is the head. */
/** @typedef {{cells: Cells, warning?: string}} Copy The warning says what the cells lack. */

const [SUBSCRIPTS, SUPERSCRIPTS] = ["₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹"];
/** @type {Record<string, string>} What pdfLaTeX would take for a command, or cannot set. */
const IN_TEX = {
  ...{ "\\": "\\textbackslash{}", "^": "\\textasciicircum{}", "~": "\\textasciitilde{}", "[": "{[}", "*": "{*}" },
  ...Object.fromEntries([..."{}$&#%_"].map((sign) => [sign, `\\${sign}`])),
  ...{ "<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "±": "$\\pm$", "×": "$\\times$", "‖": "$\\|$" },
  ...{ "≤": "$\\le$", "≥": "$\\ge$", ŷ: "$\\hat y$", ᵀ: "$^\\top$", Σ: "$\\Sigma$", Δ: "$\\Delta$" },
  ...{ α: "$\\alpha$", β: "$\\beta$", η: "$\\eta$", θ: "$\\theta$", μ: "$\\mu$", σ: "$\\sigma$", φ: "$\\phi$" },
  ...Object.fromEntries([...SUBSCRIPTS].map((sign, digit) => [sign, `$_${digit}$`])),
  ...Object.fromEntries([...SUPERSCRIPTS].map((sign, digit) => [sign, `$^${digit}$`])),
};

/** @param {string} words A spreadsheet would run those that start like a formula, also after a semicolon. */
function inCsv(words) {
  if (/^[-+]?\d+(\.\d+)?$/.test(words)) return words;
  const guarded = words.replace(/(^|;)(?=\s*[=+\-@].)/g, "$1'");
  return /[",;\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** @type {(cells: Cells, word: (words: string) => string, number?: (value: number) => string) => string[][]} */
const written = (cells, word, number = String) =>
  cells.map((row) => row.map((cell) => (typeof cell === "number" ? number(cell) : word(cell))));

/** @type {Record<string, (cells: Cells) => string[]>} Each gives the lines. */
export const FORMATS = {
  CSV: (cells) => written(cells, inCsv).map((row) => row.join(",")),
  Markdown(cells) {
    const [head, ...rows] = written(cells, (words) => words.replace(/[\\`*_[\]<>|$&~!]/g, "\\$&"));
    return [head, head.map(() => "--:"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  },
  LaTeX(cells) {
    const lines = written(
      cells,
      (words) => [...words].map((sign) => IN_TEX[sign] ?? sign).join(""),
      (value) => `$${String(value).replace(/e\+?(.+)/, " \\times 10^{$1}")}$`,
    ).map((row) => `${row.join(" & ")} \\\\`);
    return [
      `\\begin{tabular}{${"r".repeat(cells[0].length)}}`,
      lines[0],
      "\\hline",
      ...lines.slice(1),
      "\\end{tabular}",
    ];
  },
};

/** @param {string | Promise<string>} text Safari allows a copy only during the press, so later text is promised. */
async function writeToClipboard(text) {
  if (typeof text === "string" || !window.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((words) => new Blob([words], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/**
 * @param {import("../stage.js").Stage} stage
 * @param {string} subject What is copied, for the buttons' names.
 * @param {() => Copy | Promise<Copy>} makeCopy Asked only when a button is pressed.
 */
export function copyButtons({ session }, subject, makeCopy) {
  const buttons = Object.entries(FORMATS).map(([format, lines]) => {
    const element = button({ label: format, help: `Copy as ${format}, with every digit.` }, async () => {
      const copy = makeCopy();
      const textOf = (/** @type {Copy} */ { cells }) => `${lines(cells).join("\n")}\n`;
      try {
        await writeToClipboard(copy instanceof Promise ? copy.then(textOf) : textOf(copy));
        const { warning } = await copy;
        if (warning) session.notify(warning);
        else session.announceNews(`Copied as ${format}.`);
      } catch {
        session.notify("The browser did not allow copying. Select the table and press Ctrl+C.");
      }
    });
    element.ariaLabel = `Copy ${subject} as ${format}`;
    return element;
  });
  return make("div", { class: "lc-copying" }, "Copy as", ...buttons);
}
