import { Plot } from "../plot/plot.js";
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
  plot: (spec) => new Plot(spec),
  slider: () => new Slider(),
  stats: () => new Stats(),
  switch: () => new Switch(),
  table: () => new Table(),
  text: (spec) => new Text(spec),
  toolbar: () => new Toolbar(),
};
