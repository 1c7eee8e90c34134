// Everything that comes from a student goes into the page through these, as text.
import type { Paragraph } from "./protocol";

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return Object.assign(make("button", className, label), { type: "button", onclick });
}

export function labelled<Kind extends HTMLElement>(element: Kind, label: string): Kind {
  return Object.assign(element, { title: label, ariaLabel: label });
}

/** What stands between `backticks` is code. */
export function prose(text: string, className = ""): HTMLElement {
  const parts = text.split(/`([^`]+)`/);
  const nodes = parts.flatMap((part, n) => (n % 2 ? [make("code", "", part)] : breakable(part)));
  return make("p", className, ...nodes);
}

/** A long name of a test may break after an underscore. */
function breakable(text: string): (Node | string)[] {
  return text.split(/(?<=[a-z]_)/).flatMap((piece) => [piece, make("wbr", "")]);
}

export function paragraphs(all: Paragraph[]): HTMLElement[] {
  return all.map(({ text, style }) => prose(text, style));
}

export function when(milliseconds: string): string {
  const time = new Date(Number(milliseconds));
  return time.toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
}
