// The left side: the lesson, or whichever view takes its place.
import { button, byId, labelled, make } from "./dom";
import type { Course } from "./protocol";

export const viewButtons = [...document.querySelectorAll<HTMLElement>("[data-view]")];

export function showView(wanted: string): void {
  for (const each of viewButtons) {
    const name = each.dataset.view ?? "";
    byId(name).hidden = name !== wanted;
    each.ariaPressed = String(name === wanted);
  }
}

export function showLesson(course: Course, step: number): void {
  // This is the course's own text, made safe when the site was built.
  byId("lesson").innerHTML = course.pages + (course.steps[step - 1]?.html ?? "");
  showView("lesson");
  byId("lesson").scrollTop = 0;
}

export function showSteps(course: Course, current: number, done: boolean[]): void {
  const items = done.map((isDone, index) => {
    const step = index + 1;
    const pip = button(String(step), () => showLesson(course, step));
    pip.classList.toggle("done", isDone);
    pip.ariaCurrent = step === current ? "step" : null;
    const label = `Lesson ${step}: ${course.steps[index]?.title}${isDone ? " (done)" : ""}`;
    return make("li", "", labelled(pip, label));
  });
  byId("steps").replaceChildren(...items);
}
