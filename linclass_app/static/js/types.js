/**
 * @typedef {Record<string, any>} Spec A block, mark or field, as linclass_app/stage describes it.
 * @typedef {[number, number]} Place
 * @typedef {[number, number, number, number]} Box xmin, xmax, ymin, ymax
 * @typedef {number | string} Colour A class's index, or a name such as "ink".
 * @typedef {{x: number[], y: number[], label: number[], held_out: number[], id: number[]}} Points
 * @typedef {{classes: string[], axes: string[], frame: Box, points: Points} & Spec} SceneDocument
 * @typedef {{kind: string, gesture?: number} & Spec} Edit
 * @typedef {Edit & {number: number, scene: string}} NumberedEdit
 */

/**
 * What draws one block of a picture.
 * @typedef {object} BlockView
 * @property {HTMLElement} element
 * @property {(spec: Spec) => void} update
 * @property {() => void} [dispose]
 */

/**
 * What Streamlit's run tells the stage.
 * @typedef {object} Mount
 * @property {string} assets
 * @property {string} token
 * @property {string} page
 * @property {string} scene
 * @property {number} run
 * @property {number} controlsEpoch
 * @property {boolean} projector
 * @property {{light: string[], dark: string[]}} palette
 */

/**
 * @typedef {object} Component
 * @property {Mount} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

export {};
