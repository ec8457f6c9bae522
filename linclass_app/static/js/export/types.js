/**
 * @typedef {{left: number, top: number, width: number, height: number}} Area
 * @typedef {{colour: string, opacity: number}} Ink A CSS colour.
 * @typedef {{family: string, size: number, weight: string, slant: string}} Face
 * @typedef {{svg: Element, image: HTMLImageElement}} Drawing One picture, ready for either painter.
 * @typedef {import("./svg-painter.js").SvgPainter | import("./pixel-painter.js").PixelPainter} FigurePainter
 * @typedef {(painter: FigurePainter) => void} Paint
 *
 * @typedef {object} Size
 * @property {number} width In pixels.
 * @property {number} height
 * @property {number} density Pixels in a unit. A tick's label is 12 units tall.
 *
 * @typedef {object} Figure
 * @property {import("../theme.js").Theme} theme
 * @property {number} width In units.
 * @property {number} height
 * @property {{width: number, height: number}} pixels
 * @property {Paint[]} frames One, unless it is an animation.
 * @property {string} description
 * @property {Face[]} [faces] Those that its panels are set in.
 *
 * @typedef {object} Order What the visitor asks for.
 * @property {Size} size
 * @property {string} subject Names the classifier, where the stage does not.
 * @property {boolean} titled
 * @property {string} caption
 * @property {number[]} positions On the replay's timeline.
 */

export {};
