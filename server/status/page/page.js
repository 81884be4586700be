// Draws status.json. Names come from users' graphs, so they enter the page only as text nodes.
"use strict";

const REFRESH_MS = 2000;
const SHOWN_ROWS = 25;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat());
  return element;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const marked = (kind, text) => html("span", { class: kind }, text);
const short = (name) => name.replace("/replica:0", "").replace("/device:", "/");
const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${+(bytes / 1024 ** power).toFixed(1)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

function time(seconds) {
  const units = { d: 86400, h: 3600, min: 60, s: 1, ms: 1e-3, µs: 1e-6 };
  const [unit, length] = Object.entries(units).find(([, n]) => seconds >= n) ?? ["s", 1];
  return `${+(seconds / length).toFixed(1)} ${unit}`;
}

function table(headings, rows) {
  if (rows.length === 0) return [];
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const body = rows.slice(0, SHOWN_ROWS).map((cells) => row("td", cells));
  const rest = rows.length - body.length;
  return [
    html("table", {}, row("th", headings), body),
    rest > 0 ? html("p", {}, `${rest} more are in the JSON.`) : "",
  ];
}

function section(id, title, content, whenEmpty) {
  const body = content.length > 0 ? content : [html("p", {}, whenEmpty)];
  return html("section", { id }, html("h2", {}, title), body);
}

// The entries of one list of every task, each with its task.
const across = (tasks, list) => tasks.flatMap((task) => task[list].map((entry) => [entry, task]));

function taskTable(tasks) {
  const row = (task) =>
    task.error
      ? [short(task.name), task.address, marked("bad", task.error), "", "", "", "", ""]
      : [
          short(task.name),
          task.address,
          task.serving ? marked("good", "serving") : marked("bad", "shutting down"),
          time(task.uptime_seconds),
          task.devices.map((device) => device.name.split("/device:")[1]).join(", "),
          `${size(task.memory_bytes)} of ${size(task.memory_limit_bytes)}`,
          `${task.num_sessions}`,
          `${task.steps_finished} (${task.steps_failed} failed)`,
        ];
  const troubledFirst = [...tasks].sort((a, b) => a.serving - b.serving);
  const headings = ["Task", "Address", "State", "Up", "Devices", "Memory", "Sessions", "Steps"];
  return table(headings, troubledFirst.map(row));
}

function activity({ activity, node, op, task, other_task }) {
  const [here, there] = [short(task), short(other_task)];
  const line = {
    COMPUTING: marked("good", `${node} (${op}) is computing on ${here}`),
    WAITING: marked("bad", `${node} (${op}) is waiting on ${here}`),
    RECEIVING: marked("faint", `${here} is waiting for ${node} from ${there}`),
    SENDING: marked("faint", `${here} is waiting for ${there} to take ${node}`),
  }[activity];
  return html("div", {}, line ?? marked("bad", `${here} does not answer`));
}

function stepTable(tasks) {
  const steps = across(tasks, "steps").sort(([a], [b]) => b.age_seconds - a.age_seconds);
  const row = ([step, task]) => [
    short(task.name),
    `${step.session}`,
    step.plan,
    time(step.age_seconds),
    step.blocked ? marked("bad", "blocked") : marked("good", "running"),
    step.nodes.slice(0, 6).map(activity),
  ];
  return table(["Master", "Session", "For", "Age", "State", "Doing"], steps.map(row));
}

function linkTable(tasks) {
  const links = across(tasks, "links");
  links.sort(([a], [b]) => Math.floor(b.seconds_since_heartbeat / 5) - Math.floor(a.seconds_since_heartbeat / 5));
  const row = ([link, task]) => [
    short(task.name),
    short(link.task),
    link.kind,
    size(link.sent_bytes),
    size(link.received_bytes),
    marked(link.seconds_since_heartbeat < 5 ? "good" : "bad", `${time(link.seconds_since_heartbeat)} ago`),
  ];
  return table(["From", "To", "Kind", "Sent", "Received", "Heartbeat"], links.map(row));
}

function sessionTable(tasks) {
  const row = ([session, task]) => [
    short(task.name),
    `${session.number}`,
    session.kind,
    `${session.nodes}`,
    time(session.age_seconds),
    time(session.idle_seconds),
  ];
  const headings = ["Master", "Session", "Kind", "Nodes", "Age", "Idle"];
  return table(headings, across(tasks, "sessions").map(row));
}

function variableTable(tasks) {
  const variables = tasks.flatMap((task) => task.variables).sort((a, b) => b.bytes - a.bytes);
  const row = (v) => [v.name, short(v.device), `${v.dtype} ${v.shape}`, size(v.bytes)];
  return table(["Name", "Device", "Type", "Size"], variables.map(row));
}

function queueTable(tasks) {
  const row = ([queue]) => [queue.name, short(queue.device), `${queue.size} of ${queue.capacity}`];
  return table(["Name", "Device", "Elements"], across(tasks, "queues").map(row));
}

// A box for each device, and below the boxes an arrow for each pair that values pass between.
function planPicture([plan, task]) {
  const [WIDTH, GAP, HEIGHT, LEVEL] = [230, 30, 112, 24];
  const left = (device) => plan.partitions.findIndex((p) => p.device === device) * (WIDTH + GAP) + 1;
  const box = ({ device, nodes, ops }) => {
    const text = (line, i) =>
      svg("text", { x: left(device) + 10, y: 20 + 16 * i, class: i ? "faint" : "title" }, clip(line, 32));
    return [
      svg("rect", { x: left(device), y: 1, width: WIDTH, height: HEIGHT, rx: 6, class: "box" }),
      ...[short(device), count(nodes, "node"), ...ops].map(text),
    ];
  };
  const arrow = (transfers, i) => {
    const offset = ((i + 1) * WIDTH) / (plan.transfers.length + 1);
    const [from, to] = [left(transfers.from) + offset, left(transfers.to) + offset];
    const [top, y] = [HEIGHT + 2, HEIGHT + LEVEL * (i + 1)];
    const label = `${count(transfers.count, "value")}: ${transfers.nodes.join(", ")}`;
    return [
      svg("path", { d: `M${from},${top}V${y}H${to}V${top + 6}`, class: "arrow" }),
      svg("path", { d: `M${to},${top}l-5,9h10z`, class: "mark" }),
      svg("text", { x: Math.min(from, to) + 8, y: y - 5 }, clip(label, 36), svg("title", {}, label)),
    ];
  };
  const frame = {
    width: plan.partitions.length * (WIDTH + GAP),
    height: HEIGHT + LEVEL * plan.transfers.length + 12,
  };
  return [
    html("p", {}, `${plan.name} (session ${plan.session} of ${short(task.name)})`),
    svg("svg", frame, plan.partitions.flatMap(box), plan.transfers.flatMap(arrow)),
  ];
}

// A band for each device, with as many lanes as its events need not to overlap.
function timelinePicture({ name, timeline }) {
  const [MARGIN, WIDTH, LANE, MAX_LANES] = [190, 960, 18, 8];
  const events = [...timeline.events].sort((a, b) => a.start_micros - b.start_micros);
  const end = Math.max(1, ...events.map((event) => event.start_micros + event.micros));
  const parts = [];
  let top = 20;
  for (const device of [...new Set(events.map((event) => event.device))].sort()) {
    const laneEnds = [];
    parts.push(svg("text", { x: 0, y: top + 13 }, short(device)));
    for (const { node, start_micros, micros } of events.filter((event) => event.device === device)) {
      let lane = laneEnds.findIndex((laneEnd) => laneEnd <= start_micros);
      if (lane < 0) lane = Math.min(laneEnds.length, MAX_LANES - 1);
      laneEnds[lane] = start_micros + micros;
      const [x, y] = [MARGIN + (start_micros / end) * WIDTH, top + lane * LANE];
      const width = Math.max(1, (micros / end) * WIDTH);
      const tip = svg("title", {}, `${node}: ${time(micros / 1e6)}`);
      parts.push(svg("rect", { x, y, width, height: LANE - 2, class: "event" }, tip));
      if (width > 50) parts.push(svg("text", { x: x + 4, y: y + 12 }, clip(node, Math.floor(width / 8))));
    }
    top += laneEnds.length * LANE + 10;
  }
  const tick = (part) =>
    svg("text", { x: MARGIN + part * WIDTH, y: 12, class: "faint", "text-anchor": part ? "end" : "start" },
        time((part * end) / 1e6));
  const shown = `the longest ${events.length} of ${count(timeline.num_events, "node")}`;
  return [
    html("p", {}, `Session ${timeline.session} of ${short(name)}: ${shown}`),
    svg("svg", { width: MARGIN + WIDTH + 2, height: top }, [0, 0.25, 0.5, 0.75, 1].map(tick), parts),
  ];
}

function draw({ tasks }) {
  const plans = across(tasks, "plans").slice(0, 3);
  const traced = tasks.filter((task) => task.timeline).slice(0, 3);
  document.title = `Headrace ${short(tasks[0].name)}`;
  document.querySelector("main").replaceChildren(
    section("tasks", "Tasks", taskTable(tasks)),
    section("steps", "Running steps", stepTable(tasks), "No step is running."),
    section("links", "Links", linkTable(tasks), "No task has sent anything to another."),
    section("sessions", "Sessions", sessionTable(tasks), "No session is open."),
    section("variables", "Variables", variableTable(tasks), "No variable has a value."),
    section("queues", "Queues", queueTable(tasks), "There is no queue."),
    section("plans", "Latest plans", plans.flatMap(planPicture), "No open session has run a step."),
    section("timeline", "Latest traced step", traced.flatMap(timelinePicture),
            "Run a step with a trace level in its RunOptions to see its timeline."),
  );
}

async function refresh() {
  const state = document.getElementById("state");
  try {
    if (document.getElementById("live").checked && !document.hidden) {
      // Built from parts, since fetch refuses an address that holds a password.
      const reply = await fetch(new URL("status.json", location.origin + location.pathname));
      if (!reply.ok) throw new Error(await reply.text());
      draw(await reply.json());
      state.textContent = `As of ${new Date().toLocaleTimeString()}`;
      state.className = "";
    }
  } catch (error) {
    state.textContent = `The task does not answer (${error.message}). What is shown may be out of date.`;
    state.className = "bad";
  }
  setTimeout(refresh, REFRESH_MS);
}

refresh();
