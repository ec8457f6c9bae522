import { Plot } from "../plot/plot.js";
import { Player } from "../replay/player.js";
import { WorkedStep } from "../replay/worked_step.js";
import { Chart } from "./chart.js";
import { Button, Choice, Slider, Switch } from "./controls.js";
import { Group } from "./group.js";
import { paced } from "./paced.js";
import { Table } from "./table.js";
import { Formula, Stats, Text } from "./text.js";
import { Toolbar } from "./toolbar.js";

/** @type {import("./group.js").Views} What draws each type of block. */
export const VIEWS = {
  button: (spec) => new Button(spec),
  chart: () => new Chart(),
  choice: () => new Choice(),
  formula: () => paced(new Formula()),
  group: () => new Group(VIEWS),
  player: (spec) => new Player(spec),
  plot: (spec) => new Plot(spec),
  slider: () => new Slider(),
  stats: () => paced(new Stats()),
  switch: () => new Switch(),
  table: () => paced(new Table()),
  text: (spec) => paced(new Text(spec)),
  toolbar: () => new Toolbar(),
  worked_step: () => new WorkedStep(),
};
