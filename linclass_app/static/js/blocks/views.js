import { Plot } from "../plot/plot.js";
import { Player } from "../replay/player.js";
import { WorkedStep } from "../replay/worked_step.js";
import { Chart } from "./chart.js";
import { Button, Choice, Slider, Switch } from "./controls.js";
import { Group } from "./group.js";
import { Table } from "./table.js";
import { Formula, Stats, Text } from "./text.js";
import { Toolbar } from "./toolbar.js";

/** @type {import("./group.js").Views} What draws each type of block. */
export const VIEWS = {
  button: (spec) => new Button(spec),
  chart: () => new Chart(),
  choice: () => new Choice(),
  formula: () => new Formula(),
  group: () => new Group(VIEWS),
  player: (spec) => new Player(spec),
  plot: (spec) => new Plot(spec),
  slider: () => new Slider(),
  stats: () => new Stats(),
  switch: () => new Switch(),
  table: () => new Table(),
  text: (spec) => new Text(spec),
  toolbar: () => new Toolbar(),
  worked_step: () => new WorkedStep(),
};
