// What lua/tino/inspect/ sends the page, for the type checker.

/** Only the sections that have changed are there. `false` stands for none. */
interface Frame extends Sections {
  viewer: number;
  frame: number;
  notices?: string[];
}

interface Sections {
  status?: Status;
  picture?: Picture;
  roster?: Roster;
  chart?: Chart | false;
  agent?: Agent | false;
  timeline?: Happening[];
  marks?: { tick: number; type: string }[];
  log?: LogEntry[];
}

/** lua/tino/inspect/commands.lua has each type's fields. */
type Command = { type: string } & Record<string, unknown>;

interface Status {
  name: string;
  tick: number;
  dt: number;
  seed?: number;
  agents: number;
  faulted: number;
  paused: boolean;
  over?: boolean;
  speed: number;
  steers: boolean;
  /** The tick that it is on its way to. */
  target?: number;
  /** Only in `tino play`. */
  past?: Past;
  variables: Variable[];
  breakpoints: { behaviour: string; path: string; agent?: number }[];
  stop?: { agent: string; path: string };
  broken: ({ hook: string } & Failure)[];
}

interface Past {
  first: number;
  last: number;
  /** The inputs and edits that lie ahead are played again. */
  following: boolean;
  /** The scripts were edited after this tick. */
  old_code: boolean;
  saved: boolean;
  save_file?: string;
  recording?: string;
}

interface Picture {
  view: { x: number; y: number; w: number; h: number };
  /** Of `numbers`, to a world unit. */
  scale: number;
  numbers: string;
  styles: { fill: string | false; stroke?: string; width?: number; size?: number; align?: CanvasTextAlign }[];
  texts: string[];
  grids: { w: number; h: number; blocked: number[]; costly: number[] }[];
  /** Where the chosen agent is. */
  spot?: Spot;
  /** Where the faulted ones are. */
  faults: Spot[];
}

interface Spot {
  x: number;
  y: number;
  r: number;
}

interface Roster {
  behaviours: Tally[];
  states: Tally[];
  faults: { cause: string; agent: number; name: string; count: number }[];
  matches: number;
  skip: number;
  rows: { id: number; behaviour: string; name?: string; states: string[]; colour: string; faulted?: boolean }[];
}

interface Tally {
  name: string;
  count: number;
}

interface Place {
  file?: string;
  line?: number;
}

interface Chart extends Place {
  name: string;
  kind: string;
  nodes: ChartNode[];
  findings: ({ message: string; path?: string } & Place)[];
}

interface ChartNode extends Place {
  name: string;
  path: string;
  kind: string;
  /** Counted from 1. */
  parent?: number;
  initial: boolean;
  policy?: string;
  when?: string;
  priority?: number;
  once?: boolean;
  commit?: boolean;
  hooks: string[];
  drift: Record<string, number | string>;
  transitions: Transition[];
}

interface Transition extends Place {
  trigger: string;
  cause: string;
  to: string[];
}

interface Agent {
  id: number;
  behaviour: string;
  alive: boolean;
  states: string[];
  active: string[];
  waits: Wait[];
  stack?: { depth: number; actions: string[]; goals: string[]; history: string[] };
  fault?: Failure;
  variables: Variable[];
  memory: { name: string; text: string }[];
}

interface Wait extends Place {
  kind: string;
  path: string;
  cause?: string;
  verdict: string;
  why: string;
  remaining?: number;
  length?: number;
  clauses: Clause[];
}

interface Clause {
  text: string;
  value?: boolean;
  reads: { name: string; value: string }[];
}

interface Variable {
  name: string;
  type: string;
  text: string;
  constant?: boolean;
}

interface Happening {
  serial: number;
  tick: number;
  times: number;
  message?: string;
  sender?: string;
  data?: string;
  from?: string;
  path?: string;
  to?: string;
  cause?: string;
  place?: string;
}

interface Failure {
  message?: string;
  excerpt?: { file: string; line: number; first: number; lines: string[] };
}

interface LogEntry extends Failure {
  serial: number;
  tick: number;
  kind:
    | "reloaded"
    | "not reloaded"
    | "started"
    | "not started"
    | "over"
    | "not rewound"
    | "differs"
    | "saved"
    | "not saved"
    | "loaded"
    | "not recorded";
  seed?: number;
  files?: string[];
  hooks?: boolean;
  changes?: Changes[];
}

interface Changes {
  name: string;
  agents: number;
  kept: string[];
  added: string[];
  removed: string[];
  moved: { from: string; to: string }[];
  variables: { added: string[]; removed: string[]; reset: string[] };
}
