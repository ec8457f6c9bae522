import { Button } from "../controls/button.js";
import { Choice, Menu, Switch } from "../controls/choices.js";
import { Download } from "../controls/download.js";
import { Files } from "../controls/files.js";
import { Matrix } from "../controls/matrix.js";
import { Name } from "../controls/name.js";
import { Slider } from "../controls/slider.js";
import { Ticks } from "../controls/ticks.js";
import { Writing } from "../controls/writing.js";
import { DeckCopy, OwnTab } from "../decks/reminders.js";
import { Images } from "../images/images.js";
import { Pad } from "../images/pad.js";
import { WeightSteps } from "../images/weight_steps.js";
import { Plot } from "../plot/plot.js";
import { AnswerKey } from "../replay/answer_key.js";
import { Player } from "../replay/player.js";
import { WorkedStep } from "../replay/worked_step.js";
import { Door } from "../room/door.js";
import { Copyable } from "../worksheet/copyable.js";
import { PointTable } from "../worksheet/point_table.js";
import { Chart } from "./chart.js";
import { Fold, Link } from "./containers.js";
import { NextLesson, StepsDone } from "./course_progress.js";
import { Group } from "./group.js";
import { Guide } from "./guide.js";
import { Progress } from "./progress.js";
import { Prose } from "./prose.js";
import { Table } from "./table.js";
import { Formula, Stats, Text } from "./text.js";
import { TintedText } from "./tinted_text.js";
import { History, Toolbar } from "./toolbar.js";

/** @type {import("./group.js").Views} What draws each type of block in stage/block_types.py. */
export const VIEWS = {
  answer_key: (stage) => new AnswerKey(stage),
  button: (stage, spec) => new Button(stage, spec),
  chart: (stage) => new Chart(stage),
  choice: (stage) => new Choice(stage),
  copyable: (stage) => stage.pacer.paced(new Copyable(stage)),
  deck_copy: (stage) => new DeckCopy(stage),
  door: () => new Door(),
  download: (stage, spec) => new Download(stage, spec),
  files: (stage, spec) => new Files(stage, spec),
  fold: (stage, spec) => new Fold(stage, spec, VIEWS),
  formula: (stage) => stage.pacer.paced(new Formula(stage)),
  group: (stage) => new Group(stage, VIEWS),
  guide: (stage) => new Guide(stage, VIEWS),
  history: (stage) => new History(stage),
  images: (stage) => stage.pacer.paced(new Images(stage)),
  link: (stage, spec) => new Link(stage, spec, VIEWS),
  matrix: (stage) => new Matrix(stage),
  menu: (stage) => new Menu(stage),
  name: (stage) => new Name(stage),
  next_lesson: (stage) => new NextLesson(stage),
  own_tab: () => new OwnTab(),
  pad: (stage) => new Pad(stage),
  player: (stage, spec) => new Player(stage, spec),
  plot: (stage, spec) => new Plot(stage, spec),
  point_table: (stage) => stage.pacer.paced(new PointTable(stage)),
  progress: (stage) => new Progress(stage),
  prose: (stage) => stage.pacer.paced(new Prose(stage.opensTerms)),
  slider: (stage) => new Slider(stage),
  stats: (stage) => stage.pacer.paced(new Stats(stage)),
  steps_done: (stage) => new StepsDone(stage),
  switch: (stage) => new Switch(stage),
  table: (stage) => stage.pacer.paced(new Table(stage)),
  text: (stage, spec) => stage.pacer.paced(new Text(stage, spec)),
  ticks: (stage) => new Ticks(stage),
  tinted_text: (stage) => new TintedText(stage),
  toolbar: (stage) => new Toolbar(stage),
  weight_steps: (stage) => new WeightSteps(stage),
  worked_step: (stage) => new WorkedStep(stage),
  writing: (stage, spec) => new Writing(stage, spec),
};
