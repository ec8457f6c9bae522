/**
 * @typedef {Record<string, any>} Spec A block, mark or field, as linclass_app/stage describes it.
 * @typedef {[number, number]} Place
 * @typedef {[number, number, number, number]} Box xmin, xmax, ymin, ymax
 * @typedef {number | string} Colour A class's index, or a name such as "ink".
 * @typedef {{values: number[][], features: number[], width: number}} Table Whole rows, the columns in use, and how many there are.
 * @typedef {{x: number[], y: number[], label: number[], held_out: number[], id: number[]} & Partial<Table>} Points
 * @typedef {{classes: string[], axes: string[], one_feature: boolean, frame: Box, points: Points & {table?: string}} & Spec} SceneDocument
 * @typedef {{kind: string, gesture?: number} & Spec} Edit
 * @typedef {(refusal: string) => void} Outcome Hears that an edit was made, or the reason why it was not.
 * @typedef {{page: string, scene: string}} PagePlace A page's route, and the name of its scene.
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
 * What carries messages between a stage and its engine. It may lose what is sent between `closed` and `opened`.
 * @typedef {object} Transport
 * @property {(handlers: TransportHandlers) => void} connect
 * @property {(message: object) => void} send
 * @property {() => void} close
 * @property {string} [silence] What to say while no answer comes, if the engine is not on a server.
 * @property {boolean} [keepsEdits] Whether such an engine is given the scene again after a restart, as a server is.
 *
 * @typedef {object} TransportHandlers
 * @property {() => void} opened Called on every connection, the first and any after a loss.
 * @property {(forgotten: boolean, cause?: string) => void} closed Called on a loss, and on each failure to mend it.
 *   `forgotten` says that the engine has lost the workspace. `cause` is a sentence, for when waiting will not help.
 * @property {(message: Spec) => void} received
 */

/**
 * A scene at one step of its history, as linclass_app/scene/history.py has it.
 * @typedef {{id: string, entry: string, title: string, edited: boolean}} Label
 * @typedef {Label & {document: SceneDocument}} Snapshot
 */

/**
 * Where scenes are kept between visits.
 * @typedef {object} SceneStorage
 * @property {(scene: string) => Saved} load
 * @property {(scene: string, saved: Saved, news: News) => string | void} save May return something to tell the visitor.
 * @property {(scene: string) => void} setAside Keeps one that cannot be opened from being lost at the next save.
 * @property {(scene: string) => Snapshot[] | undefined} [editedSteps] Those of a lesson.
 * @property {import("./keeping/scene_store.js").SceneStore} [sceneStore] Without one there is no My scenes.
 * @property {(scene: string) => import("./keeping/scene_store.js").SceneStore | undefined} [sceneStoreOf] Where its entries go.
 * @property {import("./keeping/table_store.js").TableStore} [tableStore] Without one, large tables are in memory alone.
 * @property {Record<"shared" | "tab", import("./keeping/store.js").Store>} [stores] Without them there are no decks.
 *
 * @typedef {object} Saved
 * @property {SceneDocument | null} document
 * @property {Edit[]} pending
 * @property {{present: Label, past: Snapshot[], future: Snapshot[]}} [history]
 *
 * @typedef {object} News What has happened since the last save.
 * @property {Snapshot[]} left The last snapshots of the entries that were left.
 * @property {boolean} isOwn Whether the visitor has acted, and not just followed a link.
 * @property {boolean} isStranded Whether the pending edits may never be answered in this tab.
 */

export {};
