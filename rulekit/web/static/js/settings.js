// The settings of this window. A new window starts with the latest ones, and then goes its own way.

import { $, el, put } from "./dom.js";
import { recall, remember } from "./memory.js";

const BACKS = { crimson: "Crimson", navy: "Navy", emerald: "Emerald", sunburst: "Sunburst", tartan: "Tartan" };
const SPEEDS = { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" };
const COUNTS = { off: "Off", covered: "On a tap", shown: "Always" };
const PACES = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };

const stored = recall("sessionStorage", "settings", recall("localStorage", "settings", {}));

export const settings = {
  back: Object.hasOwn(BACKS, stored.back) ? stored.back : "crimson",
  speed: Object.hasOwn(SPEEDS, stored.speed) ? stored.speed : "normal",
  count: Object.hasOwn(COUNTS, stored.count) ? stored.count : "off",
  binary: stored.binary === true,
  shortcuts: stored.shortcuts !== false,
};

/** What every delay is multiplied by. */
export const pace = () => PACES[settings.speed];

function apply() {
  document.documentElement.dataset.back = settings.back;
  document.documentElement.style.setProperty("--pace", pace());
  remember("sessionStorage", "settings", settings);
}

/** Fill the settings dialog. `changed` is called after each change. */
export function buildSettings(changed) {
  const set = (key, value) => {
    settings[key] = value;
    apply();
    remember("localStorage", "settings", settings);
    changed();
  };
  const choices = (key, labels, picture = (_value) => null) =>
    Object.entries(labels).map(([value, label]) => {
      const radio = el("input", {
        type: "radio",
        name: key,
        checked: settings[key] === value,
        onchange: () => set(key, value),
      });
      return el("label", { class: "choice" }, radio, picture(value), label);
    });
  put(
    $("#backs"),
    choices("back", BACKS, (back) => el("span", { class: "card back", "data-back": back })),
  );
  put($("#speeds"), choices("speed", SPEEDS));
  put($("#counts"), choices("count", COUNTS));
  for (const key of ["binary", "shortcuts"]) {
    $(`#${key}`).checked = settings[key];
    $(`#${key}`).addEventListener("change", (event) => set(key, event.target.checked));
  }
}

apply();
