// What passes between the page and the game. web/views.py and docs/protocol.md are the originals.

interface Meter {
  name: string;
  value: number;
  max?: number | null;
  fills?: boolean;
}

interface Sheet {
  title: string;
  rows: [string, string][];
  vitals?: Meter[];
}

interface Line {
  tone: string;
  text: string;
  dice?: { face: number; sides: number; at: number }[];
  clock?: Meter;
  sheet?: Sheet;
}

interface Choice {
  command: string;
  label: string;
  default?: boolean;
  kind?: string;
  /** How the label starts, in a menu. */
  heading?: string;
  odds?: Record<string, number>;
}

interface Exit {
  direction: string;
  name: string;
  locked: boolean;
  to: string | null;
}

interface Foe {
  name: string;
  health: number;
  max: number;
  intent: string | null;
  clock?: Meter;
}

interface Companion {
  name: string;
  health: Meter | null;
  doing: string;
  down: boolean;
  conditions: string[];
}

/** A replay of an old save may lack any of these. */
interface Status {
  room?: string;
  place?: string;
  round?: number;
  time?: string;
  light?: number;
  light_full?: number;
  dark?: boolean;
  ivory?: number;
  vitals?: Meter[];
  clocks?: Meter[];
  conditions?: string[];
  party?: Companion[];
  hands?: string[];
  inventory?: { name: string; count: number }[];
}

interface Frame {
  phase: string;
  choices: Choice[];
  status?: Status;
  scene?: { exits?: Exit[]; foes?: Foe[] };
  asks?: boolean;
}

interface Turn {
  typed?: string;
  chose?: string;
  lines?: Line[];
  stakes?: string;
  error?: string;
  room?: string;
}

interface Watching {
  at: number;
  last: number;
  round: number;
  next_fight: number | null;
  pause: number;
}

interface View {
  frame: Frame;
  question?: string;
  turns?: Turn[];
  afresh?: boolean;
  earlier?: boolean;
  offers?: Choice[];
  hero?: string;
  adventure?: string;
  title?: string;
  save?: string;
  can_undo?: boolean;
  watching?: Watching;
}

type Point = [number, number];

interface Drawing {
  rooms: { id: string; at: Point; name: string[] }[];
  ways: { id: string; points: Point[]; explored: boolean; secret: boolean }[];
  marks: { sign: "lock" | "up" | "down" | "other"; at: Point }[];
  known: { id: string; name: string | null; exits: Exit[] }[];
  here: string;
}

interface RunSummary {
  path: string;
  last_played: string;
  hero: string;
  adventure: string;
  rules: string;
  place: string;
  outcome: string;
  marks: string[];
  fault: string;
}

interface RealLight {
  seconds: number;
  paused: boolean;
}

/** Why storage failed: it is `blocked` from the start, `full`, or written by another tab. */
type StorageTrouble = "blocked" | "full" | "failed" | "clash";

interface Reply {
  view?: View;
  notices?: string[];
  error?: string;
  recoverable?: boolean;
  real_light?: RealLight;
  completions?: string[];
  sheet?: Sheet;
  chart?: Drawing;
  runs?: RunSummary[];
  /** `data` is bytes, as Latin-1. */
  download?: { name: string; data: string };
  trouble?: StorageTrouble;
}

interface Errand {
  /** One of `Errand` in web/driver.py. */
  do: string;
  text?: string;
  save?: string;
  at?: number;
  alone?: boolean;
  options?: Record<string, string>;
}

interface Settings {
  id: string;
  runtime: string;
  /** The size of each large file. */
  downloads: Record<string, number>;
  pictures: Record<string, Record<string, { src: string; alt: string }>>;
}

type ToWorker =
  | { type: "boot"; settings: Settings; base: string }
  | { type: "ask"; errand: Errand; file?: Uint8Array | undefined }
  | { type: "stop storing" };

type FromWorker =
  | { type: "progress"; share: number }
  | { type: "reply"; reply: string; trouble?: StorageTrouble }
  | { type: "failed"; cause: "download" | "fault"; detail: string };

/** What `publish` writes at the top of the service worker. */
declare const SITE: { id: string; version: string; files: string[] };
