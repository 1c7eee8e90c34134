// The left side: the lesson, or whichever view takes its place.
import { button, byId, labelled, make } from "./dom";
import type { Course, Verdict } from "./protocol";

export const viewButtons = [...document.querySelectorAll<HTMLElement>("[data-view]")];

let leftWhy = () => {};

export function onLeavingWhy(action: () => void): void {
  leftWhy = action;
}

export function showView(wanted: string): void {
  if (wanted !== "why" && !byId("why").hidden) leftWhy();
  byId("outdated").hidden = true;
  for (const each of viewButtons) {
    const name = each.dataset.view ?? "";
    byId(name).hidden = name !== wanted;
    each.ariaPressed = String(name === wanted);
  }
}

export function showLesson(course: Course, step: number): void {
  showText(course.pages + (course.steps[step]?.html ?? ""));
}

/** This is the course's own text, made safe when the site was built. */
function showText(html: string): void {
  byId("lesson").innerHTML = html;
  showView("lesson");
  byId("lesson").scrollTop = 0;
}

export function showSteps(course: Course, current: number, done: Verdict["done"]): void {
  const items = Object.entries(done).map(([number, isDone]) => {
    const step = Number(number);
    const pip = button(String(step), () => showLesson(course, step));
    pip.classList.toggle("done", isDone);
    pip.ariaCurrent = step === current ? "step" : null;
    const label = `Lesson ${step}: ${course.steps[step]?.title}${isDone ? " (done)" : ""}`;
    return make("li", "", labelled(pip, label));
  });
  const { number, html } = course.lastLesson;
  const last = button(String(number), () => showText(html));
  labelled(last, `Lesson ${number}: A project of your own`);
  byId("steps").replaceChildren(...items, make("li", "", last));
}
