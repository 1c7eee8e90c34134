// The student's own game on a card table, beside what it printed.
import { card } from "./cards";
import { button, byId, make, prose } from "./dom";
import type { Frame, Game } from "./protocol";
import { Stepper } from "./stepper";

const FRAME_MILLISECONDS = 800;

function seat(name: string, frame: Frame, side: number): HTMLElement {
  const hand = make("span", "card back", String(frame.held[side]));
  const cards = make("div", "cards", ...(frame.laid[side] ?? []).map(card));
  const who = make("div", "who", make("bdi", "", name), hand);
  return make("div", frame.taken[side] ? "seat takes" : "seat", who, cards);
}

export function showGame({ said, names, frames, opens_at }: Game, deal: () => void): void {
  const caption = Object.assign(make("p", "caption"), { role: "status" });
  const felt = make("div", "felt");
  const printed = Object.assign(make("pre", "printed"), { tabIndex: 0 });
  const stepper = new Stepper(frames.length, (index) => {
    const frame = frames[index];
    if (!frame) return;
    const [first = "", second = ""] = names.map((name, side) => seat(name, frame, side));
    caption.textContent = frame.caption;
    felt.replaceChildren(first, caption, second);
    const before = frames.slice(0, index).map((each) => each.printed);
    printed.replaceChildren(before.join(""), make("mark", "", frame.printed));
    printed.scrollTop = printed.scrollHeight;
  });
  let playing: number | undefined;

  function toggle(): void {
    clearInterval(playing);
    if (!playing && stepper.isAtTheEnd) stepper.go(0);
    playing = playing ? undefined : setInterval(advance, FRAME_MILLISECONDS);
    play.textContent = playing ? "Pause" : "Play";
  }

  function advance(): void {
    stepper.go(stepper.index + 1);
    if (stepper.isAtTheEnd || !felt.offsetParent) toggle();
  }

  const play = button("Play", toggle, "primary");
  stepper.controls.prepend(play);
  const heading = make("div", "row", make("h3", "", "What it printed"), button("Deal again", deal));
  const game = frames.length ? [felt, stepper.controls, heading, printed] : [];
  byId("table").replaceChildren(...(said ? [prose(said, "foul")] : []), ...game);
  stepper.go(opens_at);
}
