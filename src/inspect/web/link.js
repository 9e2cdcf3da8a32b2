// The connection to the game: frames in, commands out.

const FRAMES_A_RECEIPT = 3; // the game stops sending to a page that is several frames behind
const MOST_COMMANDS = 100; // in one request

/** The newest of each section. @type {Sections} */
export const game = {};

let viewer = 0;
let posting = false;
/** @type {Command[]} */
const outbox = [];
/** @type {(problem: string) => void} */
let report = () => {};

// One request at a time, so that commands arrive in order.
async function post() {
  posting = true;
  while (outbox.length > 0) {
    const body = JSON.stringify(outbox.splice(0, MOST_COMMANDS));
    const response = await fetch(`commands?viewer=${viewer}`, { method: "POST", body }).catch(() => undefined);
    if (response && !response.ok) report(await response.text()); // a lost connection is reported by the stream
  }
  posting = false;
}

/** @param {Command} command */
export function send(command) {
  if (viewer === 0) return;
  outbox.push(command);
  if (!posting) void post();
}

/**
 * @param {object} listener
 * @param {() => void} listener.onJoin at the first frame of each connection
 * @param {() => void} listener.onLoss
 * @param {(changed: Set<string>) => void} listener.onFrame at most once for each frame of the screen
 * @param {(problem: string) => void} listener.onProblem
 */
export function connect({ onJoin, onLoss, onFrame, onProblem }) {
  const events = new EventSource("events");
  /** @type {Set<string>} */
  const changed = new Set();
  let newest = 0;
  let receipted = 0;
  report = onProblem;

  function show() {
    const names = new Set(changed);
    changed.clear();
    if (newest >= receipted + FRAMES_A_RECEIPT) {
      receipted = newest;
      send({ type: "seen", frame: newest });
    }
    onFrame(names);
  }

  events.onmessage = (event) => {
    const { viewer: id, frame, notices, ...sections } = /** @type {Frame} */ (JSON.parse(event.data));
    if (id !== viewer) {
      viewer = id;
      receipted = 0;
      onJoin();
    }
    newest = frame;
    notices?.forEach(onProblem);
    Object.assign(game, sections);
    if (changed.size === 0) requestAnimationFrame(show);
    for (const name of ["frame", ...Object.keys(sections)]) changed.add(name);
  };
  events.onerror = () => {
    viewer = 0;
    onLoss();
  };
}
