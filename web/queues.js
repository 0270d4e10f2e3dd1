/**
 * The queues over time, as internal/results/report/svgmap writes them.
 * @typedef {object} Queues
 * @property {string[]} roads SVG path data of each road that ever queued, relative to the origin.
 * @property {{caption: string, queues: string}[]} moments
 */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/**
 * Returns the path data of one moment for each severity, from the mildest.
 * @param {string[]} roads
 * @param {string} queues Numbers of five bits a digit, lowest first; each is 3 x the roads skipped, plus a severity.
 */
export function decodeQueues(roads, queues) {
  const paths = ["", "", ""];
  let road = -1;
  let number = 0;
  let shift = 0;
  for (const letter of queues) {
    const digit = DIGITS.indexOf(letter);
    number |= (digit & 31) << shift;
    shift += 5;
    if (digit < 32) {
      road += 1 + Math.floor(number / 3);
      paths[number % 3] += `M0 0${roads[road]}`;
      number = shift = 0;
    }
  }
  return paths;
}

/**
 * Reports whether a hazard's outline belongs to a moment.
 * @param {{from?: string, until?: string}} span The numbers of its first moment, and of the one after its last.
 * @param {number} number
 */
export function strikesAt({ from, until }, number) {
  return Number(from) <= number && number < Number(until);
}

/**
 * The elements that show and control the time.
 * @typedef {object} Ui
 * @property {Element} layer
 * @property {SVGElement[]} hazards
 * @property {HTMLInputElement} slider
 * @property {HTMLElement} play
 * @property {Element} caption
 * @property {HTMLElement} worstNote
 */

/**
 * Connects the slider and the play button to the queues and the hazards.
 * @param {Queues} data
 * @param {Ui} ui
 */
export function animateQueues(data, { layer, hazards, slider, play, caption, worstNote }) {
  const worst = Number(slider.defaultValue);
  const last = data.moments.length;
  const stepMs = Math.max(120, Math.min(500, 12000 / last));
  let timer = 0;
  let untouched = true;

  /** @param {number} number Counts the moments from 1. */
  const showHazards = (number) => {
    for (const { classList, dataset } of hazards) classList.toggle("dormant", !strikesAt(dataset, number));
  };
  /** @param {number} number */
  const show = (number) => {
    const moment = data.moments[number - 1];
    decodeQueues(data.roads, moment.queues).forEach((path, i) => layer.children[i].setAttribute("d", path));
    showHazards(number);
    slider.valueAsNumber = number;
    slider.setAttribute("aria-valuetext", moment.caption);
    caption.textContent = moment.caption;
    worstNote.hidden = number !== worst;
    untouched = false;
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  };

  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  play.addEventListener("click", () => {
    if (timer) return pause();
    if (untouched || slider.valueAsNumber === last) show(1);
    play.textContent = "Pause";
    timer = setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause()), stepMs);
  });
  slider.setAttribute("aria-valuetext", data.moments[worst - 1].caption);
  showHazards(worst);
  slider.hidden = play.hidden = last < 2;
}
