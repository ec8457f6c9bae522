// The player's buttons, sliders and keys.

import { button, make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { View } from "../view.js";
import { downloadSteps } from "./csv.js";
import { SPEEDS } from "./playhead.js";
import { caption, whole } from "./words.js";

/** @import { Stage } from "../stage.js" */
/** @import { Playhead } from "./playhead.js" */

export class PlayerControls extends View {
  #scrubber = make("input", { type: "range", min: 0, step: 1, "aria-label": "Step", title: "Drag to any step." });
  #counter = make("span", { class: "lc-counter", "aria-hidden": "true" });
  #speed = make("input", { type: "range", min: 0, max: SPEEDS.length - 1, step: 1, "aria-label": "Speed" });
  #speedReading = make("span", { class: "lc-reading", "aria-hidden": "true" });
  #caption = make("p", { class: "lc-text lc-hint lc-caption", "data-testid": "step-caption" });
  #units = make("div", { class: "lc-choice", role: "group", "aria-label": "Step by" });
  #show = {
    counter: showing(this.stage, this.#counter),
    speed: showing(this.stage, this.#speedReading),
    caption: showing(this.stage, this.#caption),
  };
  #playhead;
  #play;

  /**
   * @param {Stage} stage
   * @param {Playhead} playhead
   * @param {(command: () => void) => void} obey Runs a command once the whole trace is here.
   * @param {boolean} compact
   * @param {{signal: AbortSignal, isLive: (key: string) => boolean}} keyboard Which keys are its own, and until when.
   */
  constructor(stage, playhead, obey, compact, { signal, isLive }) {
    super(stage);
    /** @type {(keys: string[], command: () => void) => void} */
    const bind = (keys, command) => stage.shortcuts.bind(keys.filter(isLive), () => obey(command), signal);
    /** @type {(label: string, icon: string, help: string, keys: string[], command: () => void) => HTMLElement} */
    const key = (label, icon, help, keys, command) => {
      bind(keys, command);
      return button({ label, icon, help: `${label}${help}`, iconOnly: true }, () => obey(command));
    };
    /** @param {number} by */
    const step = (by) => () => playhead.seek(playhead.position + by);
    bind([" "], () => (playhead.playing ? playhead.pause() : playhead.play()));
    bind(["End"], () => playhead.seek(Infinity));
    this.#playhead = playhead;
    this.#play = key("Play", "play_arrow", " (Space)", [], () => playhead.play());
    if (!compact) this.#play.append(make("span", { class: "lc-label" }, "Play"));
    const buttons = [
      key("Restart", "replay", " (Home)", ["Home"], () => playhead.seek(0)),
      key(
        "Previous step",
        "chevron_left",
        isLive("PageUp") ? " (← or Page Up)" : " (←)",
        ["ArrowLeft", "PageUp"],
        step(-1),
      ),
      this.#play,
      key("Pause", "pause", " (Space)", [], () => playhead.pause()),
      key(
        "Next step",
        "chevron_right",
        isLive("PageDown") ? " (→ or Page Down)" : " (→)",
        ["ArrowRight", "PageDown"],
        step(1),
      ),
    ];
    if (!compact) {
      const arrows = "keyboard_double_arrow";
      buttons.splice(
        1,
        0,
        key("Previous epoch", `${arrows}_left`, " ( [ )", ["["], () => playhead.jumpEpoch(-1)),
      );
      buttons.push(key("Next epoch", `${arrows}_right`, " ( ] )", ["]"], () => playhead.jumpEpoch(1)));
    }

    this.#scrubber.oninput = () => {
      const share = this.#scrubber.valueAsNumber / Number(this.#scrubber.max);
      obey(() => playhead.seek(Math.round(share * (playhead.timeline?.last ?? 0))));
    };
    this.#speed.oninput = () => (playhead.speed = SPEEDS[this.#speed.valueAsNumber]);
    // Hand the arrow keys back to stepping.
    this.#speed.onpointerup = () => this.#speed.blur();
    const speed = make("label", { class: "lc-slider lc-speed", title: "Steps a second." }, "Speed", this.#speed);
    speed.append(this.#speedReading);

    const main = make("div", { class: "lc-transport" }, make("div", { class: "lc-choice" }, ...buttons));
    main.append(this.#scrubber, this.#counter);
    this.element = make("fieldset", { class: "lc-player", "aria-label": "Replay of the training" }, main);
    if (compact) {
      main.append(speed);
      this.element.append(this.#caption);
      return;
    }
    this.#units.append(
      button({ label: "Updates", help: "Stop only at mistakes." }, () => obey(() => playhead.stepBy(false))),
      button({ label: "Every point", help: "Stop at each point visited." }, () => obey(() => playhead.stepBy(true))),
    );
    const help = "Download a table of the steps in this replay, as CSV.";
    const download = button({ label: "Download updates", help, icon: "download", iconOnly: true }, () =>
      obey(() => playhead.timeline && stage.session.notify(downloadSteps(playhead.timeline.run))),
    );
    this.element.append(make("div", { class: "lc-transport" }, speed, this.#units, download));
  }

  /** @param {string | null} words What to say beneath the controls, in place of the step's own caption. */
  show(words) {
    const { timeline, position, playing, speed } = this.#playhead;
    const [count, total] = timeline ? [position, timeline.last].map((at) => whole(timeline.count(at))) : ["0", "0"];
    setAttribute(this.element, "disabled", timeline ? null : "");
    setAttribute(this.#play, "aria-pressed", playing);
    // While only the ends of a run are here, the scrubber already spans all its steps.
    const complete = timeline?.run.spec.complete;
    setAttribute(this.#scrubber, "max", complete ? timeline.last : (timeline?.count(timeline.last) ?? 0));
    this.#scrubber.valueAsNumber = complete ? position : (timeline?.count(position) ?? 0);
    setAttribute(this.#scrubber, "aria-valuetext", `${count} of ${total}`);
    setAttribute(this.#counter, "style", `min-width: ${2 * total.length + 2}ch`);
    this.#show.counter(`**${count}** / ${total}`);
    this.#speed.valueAsNumber = SPEEDS.indexOf(speed);
    setAttribute(this.#speed, "aria-valuetext", `${speed} steps a second`);
    this.#show.speed(`${speed}/s`);
    setAttribute(this.#units, "hidden", timeline?.run.spec.updates?.order ? null : "");
    [...this.#units.children].forEach((unit, i) => setAttribute(unit, "aria-pressed", i === Number(timeline?.byVisit)));
    this.#caption.classList.toggle("lc-advice", words !== null);
    if (this.#caption.parentElement) this.#show.caption(words ?? (timeline ? caption(timeline, position) : ""));
  }
}
